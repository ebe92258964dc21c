import { showHistory } from "../../history/start";

void showHistory();
