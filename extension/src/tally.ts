import type { Tally, Verdict } from "./protocol";

/** Pieces that have no verdict are in no count. */
export function tallyOf(pieces: readonly { readonly verdict?: Verdict }[]): Tally {
  const counts = { read: 0, changed: 0, new: 0 };
  for (const { verdict } of pieces) if (verdict) counts[verdict.state]++;
  return { read: counts.read, changed: counts.changed, fresh: counts.new };
}
