/** Asking the server which sentences were read before, and where. The server alone decides. */

import * as api from "../api/client";
import type { Checked, VisitOption } from "../api/models";
import { chunksOf } from "../chunks";
import { noteSequence, type Session } from "../device/session";
import { hasCode } from "../errors";
import { type Judgement, MAX_CHECKED_SENTENCES, type Trouble } from "../protocol";
import { type Label, openLabel } from "../sealing/labels";
import { VERSION } from "../text/scheme";
import { sealRows } from "./recordings";
import { whenWarm } from "./warm-up";

export interface Source extends Label {
  readonly readAt: number;
  readonly sentences: number;
}

export async function verdictsOf(
  session: Session,
  sentences: readonly string[],
  visit: VisitOption | undefined,
): Promise<Judgement> {
  const { states, exact, complete } = await check(session, sentences, visit);
  const verdicts = states.map((state, row) =>
    state !== "read" ? state : exact[row] ? "exact" : "similar",
  );
  return { verdicts, complete };
}

/** The pages on which these sentences were read, the one with most of them first. */
export async function sourcesOf(
  session: Session,
  sentences: readonly string[],
  visit: VisitOption | undefined,
): Promise<Source[]> {
  const sources = new Map<string, Source>();
  for (const part of chunksOf(sentences, MAX_CHECKED_SENTENCES)) {
    const answer = await check(session, part, visit);
    const rowsByPosition = Map.groupBy(answer.sources, (position) => position);
    for (const [position, { page, label, read_at }] of answer.pages.entries()) {
      const count =
        (rowsByPosition.get(position)?.length ?? 0) + (sources.get(page)?.sentences ?? 0);
      const opened = await openLabel(session.keyring, page, label);
      sources.set(page, { ...opened, readAt: read_at, sentences: count });
    }
  }
  return [...sources.values()].sort((one, other) => other.sentences - one.sentences);
}

export function troubleOf(error: unknown): Trouble {
  if (hasCode(error, "unreachable", "unavailable")) return "unreachable";
  return hasCode(error, "unauthorized", "wrong_key") ? "refused" : "fault";
}

async function check(
  session: Session,
  sentences: readonly string[],
  visit: VisitOption | undefined,
): Promise<Checked> {
  await whenWarm();
  const answer = await api.check(session, {
    scheme: VERSION,
    rows: await sealRows(session, { kind: "query" }, sentences),
    visit: visit && { page: visit.page, after: visit.after },
  });
  await noteSequence(session, answer.sequence);
  return answer;
}
