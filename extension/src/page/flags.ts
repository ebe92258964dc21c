/** Flags on search results: asking for them, and showing them. */

import { chunksOf } from "../chunks";
import { FLAG_ATTRIBUTE, RESULT } from "../looks/names";
import { type Flag, MAX_RESULTS, type ResultTally } from "../protocol";
import type { Listing } from "./listings";
import type { Stroke } from "./painter";
import { rangeOf } from "./spans";
import { ask } from "./worker";

// A page that strips attributes it does not know would otherwise be answered for ever.
const MOST_REPAIRS = 3;

export class Flags {
  readonly #flags = new Map<string, Flag>();
  readonly #hidden = new Set<string>();
  readonly #upToDate = new Set<string>();
  readonly #repairs = new WeakMap<Element, number>();
  #shown = new Map<Element, NonNullable<Flag>>();

  expire(): void {
    this.#upToDate.clear();
  }

  /** Ask about the results that need it, and return whether the server answered. */
  async check(visit: string, listings: readonly Listing[]): Promise<boolean> {
    const open = listings.filter(({ key }) => !this.#upToDate.has(key));
    for (const part of chunksOf(open, MAX_RESULTS)) {
      const results = part.map(({ url, snippet }) => ({ url, snippet }));
      const reply = await ask({ type: "results", visit, results });
      if ("trouble" in reply) return false;
      for (const [at, { key, url }] of part.entries()) {
        const flag = reply.answer[at] ?? null;
        this.#hidden[flag === "hidden" ? "add" : "delete"](url);
        this.#flags.set(key, flag === "hidden" ? null : flag);
        this.#upToDate.add(key);
      }
    }
    return true;
  }

  /** Flag just these results, and return the highlights that go with that. */
  show(listings: readonly Listing[]): Stroke[] {
    const earlier = this.#shown;
    this.#shown = new Map();
    for (const { key, url, card, title } of listings) {
      // Hiding a result empties its snippet, and so changes its key.
      const flag = this.#hidden.has(url) ? "hidden" : this.#flags.get(key);
      if (flag) this.#shown.set(flag === "hidden" ? card : title, flag);
    }
    for (const element of earlier.keys()) {
      if (!this.#shown.has(element)) element.removeAttribute(FLAG_ATTRIBUTE);
    }
    return [...this.#shown].map(([element, flag]) => {
      if (element.getAttribute(FLAG_ATTRIBUTE) !== flag) {
        const repairs = (this.#repairs.get(element) ?? 0) + Number(earlier.get(element) === flag);
        this.#repairs.set(element, repairs);
        if (repairs <= MOST_REPAIRS) element.setAttribute(FLAG_ATTRIBUTE, flag);
      }
      return { name: RESULT, range: rangeOf(element, 0, element, element.childNodes.length) };
    });
  }

  get tally(): ResultTally {
    const hidden = [...this.#shown.values()].filter((flag) => flag === "hidden").length;
    return { flagged: this.#shown.size - hidden, hidden };
  }
}
