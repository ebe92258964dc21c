/** The sites that keep repeating what was read elsewhere, and those that the user hides. */

import { strings } from "../strings";
import { toggle } from "../ui/controls";
import { downloadText } from "../ui/downloads";
import { button, card, checkbox, element, fill, hint } from "../ui/elements";
import { isHidden, setHidden } from "../ui/hiding";
import type { LiveSettings } from "../ui/live-settings";
import { rulesetOf } from "./ublacklist";

const text = strings.history.mirrors;

export interface Mirror {
  readonly site: string;
  readonly pages: number;
  readonly copied: number;
}

export class MirrorList {
  readonly #list = element("ul");
  readonly #empty = element("p", { hidden: true }, text.empty);
  readonly #everyMirror = checkbox(text.everyMirror, { onchange: () => this.#draw() });
  readonly #export = button(text.export, () =>
    downloadText("kidoku-ublacklist.txt", rulesetOf(this.#exported)),
  );
  readonly #footer = element(
    "div",
    { className: "stack export" },
    this.#everyMirror.row,
    this.#export,
  );
  readonly element = card(text.heading, hint(text.hint), this.#empty, this.#list, this.#footer);

  readonly #live: LiveSettings;
  readonly #rows = new Map<string, ReturnType<typeof mirrorRow>>();
  #mirrors: readonly Mirror[] | undefined;
  #settings = { hiddenSites: [] as readonly string[] };
  /** A site that is shown again keeps its row for now, so that a slip can be undone. */
  readonly #everHidden = new Set<string>();

  constructor(live: LiveSettings) {
    this.#live = live;
    this.element.classList.add("mirrors");
    live.watch((settings) => {
      this.#settings = settings;
      for (const site of settings.hiddenSites) this.#everHidden.add(site);
      this.#draw();
    });
  }

  show(mirrors: readonly Mirror[]): void {
    this.#mirrors = mirrors;
    this.#draw();
  }

  get #exported(): string[] {
    const others = this.#everyMirror.input.checked ? (this.#mirrors ?? []) : [];
    return [...this.#settings.hiddenSites, ...others.map(({ site }) => site)];
  }

  #draw(): void {
    const mirrors = new Map(this.#mirrors?.map((mirror) => [mirror.site, mirror]));
    const rows = [...new Set([...mirrors.keys(), ...this.#everHidden])].map((site) => {
      const choose = (hidden: boolean) => this.#live.save(setHidden(site, hidden, this.#settings));
      const row = this.#rows.get(site) ?? mirrorRow(site, choose);
      this.#rows.set(site, row);
      row.show(mirrors.get(site), isHidden(site, this.#settings));
      return row.element;
    });
    // To put a row back, even in its old place, would take the focus from it.
    const shown = this.#list.children;
    if (rows.length !== shown.length || rows.some((row, at) => row !== shown[at]))
      fill(this.#list, ...rows);
    this.#empty.hidden = rows.length > 0 || !this.#mirrors;
    this.#footer.hidden = rows.length === 0;
    this.#everyMirror.row.hidden = mirrors.size === 0;
    this.#export.disabled = this.#exported.length === 0;
  }
}

function mirrorRow(site: string, choose: (hidden: boolean) => unknown) {
  const [facts, hide] = [hint(), toggle(choose)];
  hide.element.ariaLabel = text.hideSite(site);
  const about = element("div", {}, element("p", { className: "name" }, site), facts);
  const control = element("label", { className: "choice hint" }, text.hide, hide.element);
  return {
    element: element("li", {}, about, control),
    show(mirror: Mirror | undefined, hidden: boolean) {
      const otherwise = hidden ? text.chosen : "";
      facts.textContent = mirror ? text.copies(mirror.copied, mirror.pages) : otherwise;
      hide.show(hidden);
    },
  };
}
