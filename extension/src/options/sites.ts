/** The lists of sites that are always shaded, allowed, or turned off. */

import { type Settings, setSiteChoice, setSiteShaded } from "../device/settings";
import { strings } from "../strings";
import { card, element, fill, hint, say } from "../ui/elements";
import { icon } from "../ui/icons";
import type { LiveSettings } from "../ui/live-settings";
import { ProblemLine } from "../ui/problems";
import { parseTypedSite } from "./typed-site";

const text = strings.options.sites;

type ListName = "shadedSites" | "allowedSites" | "blockedSites";

interface Kind {
  readonly name: ListName;
  /** A site can be in only one of the two. */
  readonly opposite?: ListName;
  readonly set: (site: string, isListed: boolean) => Promise<void>;
}

const KINDS: readonly Kind[] = [
  { name: "shadedSites", set: setSiteShaded },
  {
    name: "allowedSites",
    opposite: "blockedSites",
    set: (site, isListed) => setSiteChoice(site, isListed ? "on" : null),
  },
  {
    name: "blockedSites",
    opposite: "allowedSites",
    set: (site, isListed) => setSiteChoice(site, isListed ? "off" : null),
  },
];

export function sitesCard(live: LiveSettings): HTMLElement {
  const lists = KINDS.map((kind) => new SiteList(kind, live).element);
  return card(text.heading, hint(text.reach), ...lists);
}

class SiteList {
  readonly element: HTMLElement;
  readonly #kind: Kind;
  readonly #live: LiveSettings;
  readonly #sites = element("div");
  readonly #note = element("p", { className: "hint", role: "status" });
  readonly #problem = new ProblemLine();
  readonly #field = element("input", {
    placeholder: "example.com",
    inputMode: "url",
    autocomplete: "off",
    spellcheck: false,
    oninput: () => this.#report({}),
  });
  #settings: Settings | undefined;

  constructor(kind: Kind, live: LiveSettings) {
    [this.#kind, this.#live] = [kind, live];
    const words = text[kind.name];
    this.#field.ariaLabel = words.field;
    const onsubmit = (event: SubmitEvent) => {
      event.preventDefault();
      void this.#add();
    };
    const add = element("button", {}, text.add);
    const form = element("form", { className: "row", onsubmit }, this.#field, add);
    const about = element("div", {}, element("h3", {}, words.heading), hint(words.hint));
    const list = element("div", {}, form, this.#problem.element, this.#note, this.#sites);
    this.element = element("div", { className: "site-list" }, about, list);
    live.watch((settings) => this.#draw(settings));
  }

  #draw(settings: Settings): void {
    const { name } = this.#kind;
    const isUnchanged = this.#settings?.[name].join() === settings[name].join();
    this.#settings = settings;
    if (isUnchanged) return;
    const chips = settings[name].map((site, at) => {
      const label = text.remove(site);
      const remove = { className: "icon", ariaLabel: label, onclick: () => this.#remove(site, at) };
      return element(
        "li",
        {},
        element("span", {}, site),
        element("button", remove, icon("remove")),
      );
    });
    fill(this.#sites, chips.length > 0 ? element("ul", {}, ...chips) : hint(text[name].empty));
  }

  async #add(): Promise<void> {
    const typed = parseTypedSite(this.#field.value);
    if ("refusal" in typed) return this.#report({ problem: text.refusals[typed.refusal] });
    const { opposite, set } = this.#kind;
    const isMoved = opposite && this.#settings?.[opposite].includes(typed.site);
    if (!(await this.#live.save(set(typed.site, true)))) return;
    this.#field.value = "";
    this.#report({ note: (isMoved ? text.moved : text.added)(typed.site) });
  }

  async #remove(site: string, at: number): Promise<void> {
    this.#report({});
    await this.#live.save(this.#kind.set(site, false));
    const left = [...this.#sites.querySelectorAll("button")];
    (left[at] ?? left.at(-1) ?? this.#field).focus();
  }

  #report({ problem = "", note = "" }): void {
    this.#field.ariaInvalid = String(problem !== "");
    this.#problem.show(problem);
    say(this.#note, note);
  }
}
