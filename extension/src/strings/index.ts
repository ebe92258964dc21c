/** Everything that the extension says to a person, in the language of the browser's own menus. */

import { browser } from "wxt/browser";
import { languageOf, stringsIn } from "./table";

export const strings = stringsIn(languageOf(languageOfMenus()));

function languageOfMenus(): string {
  try {
    return browser.i18n.getUILanguage();
  } catch {
    // The build and the unit tests load this file with a fake browser, which has no language.
    return "en";
  }
}
