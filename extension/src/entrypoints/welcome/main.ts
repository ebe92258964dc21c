import { showWelcome } from "../../welcome/start";

void showWelcome();
