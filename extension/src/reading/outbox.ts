/** Sealed recordings on their way to the server. They keep their ids, so a retry adds nothing. */

import * as api from "../api/client";
import type { SealedRecording } from "../api/models";
import { database, FORMAT, known, ONLY } from "../device/database";
import { loadSession, noteSequence, type Session } from "../device/session";
import { hasCode } from "../errors";

/** Recordings. Hours of reading, in a few megabytes. Past it the oldest give way. */
export const CAPACITY = 5_000;
/** Recordings. Even with the largest labels and rows, this many stay within the API's limits. */
export const BATCH = 40;

export async function enqueue(session: Session, recording: SealedRecording): Promise<void> {
  const change = (await database()).transaction(["session", "outbox"], "readwrite");
  const outbox = change.objectStore("outbox");
  // The user may have signed out while this was being sealed.
  if ((await change.objectStore("session").get(ONLY))?.token === session.token) {
    const key = await outbox.add({ version: FORMAT, recording });
    await outbox.delete(IDBKeyRange.upperBound(key - CAPACITY));
  }
  await change.done;
}

export async function waitingCount(): Promise<number> {
  return (await database()).count("outbox");
}

/** Send everything, oldest first. A recording is removed only once the server has answered. */
export function flush(): Promise<void> {
  // The browser frees this lock if the worker dies while holding it.
  return navigator.locks.request("outbox", async () => {
    while (await sendOldest());
  });
}

async function sendOldest(): Promise<boolean> {
  const session = await loadSession();
  const { store } = (await database()).transaction("outbox");
  const [keys, entries] = await Promise.all([
    store.getAllKeys(null, BATCH),
    store.getAll(null, BATCH),
  ]);
  const last = keys.at(-1);
  if (!session || last === undefined) return false;
  const recordings = entries.map((entry) => known(entry).recording);
  await send(session, recordings);
  await (await database()).delete("outbox", IDBKeyRange.upperBound(last));
  return true;
}

async function send(session: Session, recordings: readonly SealedRecording[]): Promise<void> {
  try {
    await noteSequence(session, (await api.record(session, recordings)).sequence);
  } catch (error) {
    if (!hasCode(error, "invalid", "too_large")) throw error;
    // One recording that the server will never take must not hold up the others for ever.
    if (recordings.length > 1) for (const one of recordings) await send(session, [one]);
  }
}
