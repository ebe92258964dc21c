import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { startReading } from "../page/start";

// Not `defineContentScript`, whose context sends the page a message and an event.
export default defineUnlistedScript(startReading);
