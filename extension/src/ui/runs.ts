/** Joining a paragraph's stretches into passages. */

import type { Stretch } from "../reading/examination";

export interface Run<Key> {
  readonly key: Key | undefined;
  readonly stretches: Stretch[];
}

/** What lies between sentences. One that is too short to judge is more than that: it may be new. */
export function isGap({ verdict, text }: Stretch): boolean {
  return !verdict && /^[\s\p{P}]*$/u.test(text);
}

/** Neighbours with the same key form a run. A gap belongs to one only when it is inside it. */
export function runsOf<Key>(
  stretches: readonly Stretch[],
  keyOf: (stretch: Stretch) => Key | undefined,
): Run<Key>[] {
  const runs: Run<Key>[] = [];
  for (const [at, stretch] of stretches.entries()) {
    const [last, next] = [runs.at(-1), stretches[at + 1]];
    const isInside = next && keyOf(next) === last?.key;
    const key = isGap(stretch) ? (isInside ? last?.key : undefined) : keyOf(stretch);
    if (last && last.key === key) last.stretches.push(stretch);
    else runs.push({ key, stretches: [stretch] });
  }
  return runs;
}

/** Stretches with the same origin were read on one page, and are all changed or all not. */
export function originOf({ verdict, source }: Stretch): string | undefined {
  return verdict && verdict.state !== "new" && source
    ? `${verdict.state} ${source.url}`
    : undefined;
}
