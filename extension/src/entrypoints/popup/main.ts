import { showPopup } from "../../popup/start";

void showPopup();
