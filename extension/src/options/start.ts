/** The options page. It has the extension's origin, so it signs in without the worker's help. */

import { strings } from "../strings";
import { element, fill, hint, masthead } from "../ui/elements";
import { messageOf, ProblemLine } from "../ui/problems";
import { AccountPanel } from "./account";
import { SettingsPanel } from "./settings";

export async function showOptions(): Promise<void> {
  document.documentElement.lang = strings.language;
  document.title = strings.options.title;
  const problem = new ProblemLine();
  const panels = [new AccountPanel(), new SettingsPanel()];
  const refresh = () =>
    Promise.all(panels.map((panel) => panel.refresh())).catch((error) =>
      problem.show(messageOf(error)),
    );

  await refresh();
  const main = element("main", { className: "stack" }, ...panels.map((panel) => panel.element));
  fill(document.body, masthead(hint(strings.tagline)), problem.element, main);
  // The popup or another options tab may have changed something meanwhile.
  addEventListener("visibilitychange", () => document.hidden || refresh());
}
