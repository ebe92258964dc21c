/** Outside the extension there is no worker, so this adds the style sheet that it would. */

import { ruleOf } from "../src/looks/rules";

async function sendMessage({ names }: { names: string[] }) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(names.map((name) => ruleOf(name, ":root")).join("\n"));
  document.adoptedStyleSheets = [sheet];
  return { answer: null };
}

Object.assign(globalThis, { chrome: { runtime: { sendMessage } } });
