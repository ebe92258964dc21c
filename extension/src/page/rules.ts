/** Having the worker add and remove the style rules that give highlights their looks. */

import { MAX_RULES, type Siblings } from "../protocol";
import { stagesOf } from "./stages";
import { ask } from "./worker";

type Action = "insert" | "remove";

export class Rules {
  /** The names in each sheet that the page has. */
  #sheets: string[][] = [];

  /** Any change restyles the whole page, so rules that fall out of use stay until `clear`. */
  async provide(names: Iterable<string>): Promise<void> {
    const present = this.#sheets.flat();
    // Inks are the only names that a page can have without number, and the least missed.
    const missing = [...names]
      .filter((name) => !present.includes(name))
      .sort((one, other) => Number(isInk(one)) - Number(isInk(other)))
      .slice(0, MAX_RULES - present.length);
    if (missing.length === 0) return;
    await gradually(missing, async () => {
      if (await send("insert", missing)) this.#sheets.push(missing);
    });
  }

  async clear(): Promise<void> {
    if (this.#sheets.length === 0) return;
    await gradually(this.#sheets.flat(), async () => {
      const removed = await Promise.all(this.#sheets.map((names) => send("remove", names)));
      this.#sheets = this.#sheets.filter((_, at) => !removed[at]);
    });
  }
}

function isInk(name: string): boolean {
  return name.startsWith("kidoku-ink");
}

/**
 * Chromium restyles every element that inherits a changed highlight in one task, but stops at one
 * whose style comes out the same. So the parts of a large page get the rules one by one first, as
 * a scaffold under which the real change costs little, and lose them one by one afterwards.
 */
async function gradually(names: string[], change: () => Promise<void>): Promise<void> {
  const stages =
    import.meta.env.FIREFOX || document.hidden ? [] : await stagesOf(document.documentElement);
  for (const stage of stages) await send("insert", names, stage).then(restyled);
  await change();
  for (const stage of stages) await restyled().then(() => send("remove", names, stage));
}

async function send(action: Action, names: string[], within?: Siblings[]): Promise<boolean> {
  return "answer" in (await ask({ type: "rules", action, names, within }));
}

/** Restyle now, in a task of its own. A frame to wait for would never come in a hidden tab. */
async function restyled(): Promise<void> {
  await scheduler.postTask(() => document.body?.offsetTop);
}
