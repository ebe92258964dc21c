/** The pages of the history, opened on this device, and searching among them. */

import * as api from "../api/client";
import type { SealedPage } from "../api/models";
import { chunksOf } from "../chunks";
import type { Session } from "../device/session";
import { pace } from "../pacing";
import { type Label, openLabel } from "../sealing/labels";
import { strings } from "../strings";
import { fold, tidy } from "../text/folding";
import { siteOf } from "../ui/links";

// Few at first, so that the list shows at once. Then the API's limit.
const FIRST_BATCH = 100;
const LATER_BATCH = 2_000;

export interface Entry extends Label {
  readonly page: string;
  readonly site: string;
  readonly readAt: number;
  /** The title and the site, folded. */
  readonly searched: string;
}

export interface Batch {
  readonly entries: readonly Entry[];
  readonly isLast: boolean;
  readonly complete: boolean;
}

/** Newest first. */
export async function* batchesOf(session: Session): AsyncGenerator<Batch> {
  let cursor: string | undefined;
  do {
    const answer = await api.listPages(session, {
      cursor,
      limit: cursor ? LATER_BATCH : FIRST_BATCH,
    });
    const entries: Entry[] = [];
    for (const some of chunksOf(answer.pages, FIRST_BATCH)) {
      await pace();
      entries.push(...(await Promise.all(some.map((page) => openEntry(session, page)))));
    }
    cursor = answer.cursor ?? undefined;
    yield { entries, isLast: !cursor, complete: answer.complete };
  } while (cursor);
}

/** A label that does not open still gets an entry, so that its page can be forgotten. */
export async function openEntry({ keyring }: Session, sealed: SealedPage): Promise<Entry> {
  const unreadable = { url: "", title: strings.history.pages.unreadable };
  const label = await openLabel(keyring, sealed.page, sealed.label).catch(() => unreadable);
  const site = siteOf(label);
  const searched = `${fold(tidy(label.title || label.url))} ${site}`;
  return { ...label, page: sealed.page, site, readAt: sealed.read_at, searched };
}

/** Those that have every word of the query. A word may be a pasted address, or a site in any script. */
export function matching(entries: readonly Entry[], query: string): readonly Entry[] {
  // Split first: folding drops the spaces between Japanese words.
  const words = tidy(query).split(" ").map(fold).filter(Boolean);
  const spellings = words.map((word) => {
    const site =
      word.includes(".") && siteOf({ url: word.includes("://") ? word : `https://${word}` });
    return site ? [word, site] : [word];
  });
  return entries.filter(({ searched }) =>
    spellings.every((either) => either.some((word) => searched.includes(word))),
  );
}
