import { showReader } from "../../reader/start";

void showReader();
