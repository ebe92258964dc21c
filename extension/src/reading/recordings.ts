/** Turning sentences that were read into a sealed recording. */

import type { SealedRecording } from "../api/models";
import type { Session } from "../device/session";
import { seal } from "../sealing/envelopes";
import { randomId } from "../sealing/keys";
import { pageId, sealLabel, siteId } from "../sealing/labels";
import { rowsOf } from "../sealing/sketches";
import { fold, tidy } from "../text/folding";
import { VERSION } from "../text/scheme";
import { type Unit, withClauses } from "../text/units";
import type { Visit } from "./visits";

const RECORDING_ID_BYTES = 8;

type Recorded = NonNullable<Visit["recorded"]>;

/** What all the recordings of a visit share. */
export async function recordedIn(
  { keyring, sequence }: Session,
  { address, recorded }: Visit,
  title: string,
): Promise<Recorded> {
  return (
    recorded ?? {
      page: await pageId(keyring, address),
      site: await siteId(keyring, address),
      label: (await sealLabel(keyring, address, title)).toBase64(),
      after: sequence,
    }
  );
}

export async function sealRecording(
  session: Session,
  { page, site, label }: Recorded,
  sentences: readonly string[],
  unit: Unit,
): Promise<SealedRecording> {
  const id = randomId(RECORDING_ID_BYTES);
  const texts = unit === "clause" ? [...new Set(sentences.flatMap(withClauses))] : sentences;
  const rows = await sealRows(session, { kind: "rows", id }, texts);
  const [read_at, seen] = [Date.now(), session.sequence];
  return { id, page, site, label, rows, read_at, seen, scheme: VERSION };
}

/** The last point at which a page's sentences are text. */
export async function sealRows(
  { keyring }: Session,
  place: { readonly kind: "rows" | "query"; readonly id?: string },
  sentences: readonly string[],
): Promise<string> {
  const folded = sentences.map((sentence) => fold(tidy(sentence)));
  const rows = await rowsOf(keyring.sketch, folded);
  return (await seal(keyring.history, { account: keyring.account, ...place }, rows)).toBase64();
}
