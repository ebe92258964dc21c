import { showOptions } from "../../options/start";

void showOptions();
