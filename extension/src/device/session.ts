/** What a signed-in browser holds: its token and the keyring, but never the account key. */

import type { Credentials } from "../api/client";
import { Keyring } from "../sealing/keyring";
import { database, FORMAT, known, ONLY } from "./database";

export interface Session extends Credentials {
  /** The last sequence number that this device has seen. */
  readonly sequence: number;
}

export async function loadSession(): Promise<Session | undefined> {
  const stored = known(await (await database()).get("session", ONLY));
  if (!stored) return undefined;
  const { server, token, sequence, account, keys } = stored;
  return { server, token, sequence, keyring: new Keyring(account, keys) };
}

/** Start or end a session. The last one's outbox and any saved sign-up go in the same step. */
export async function replaceSession(session: Session | undefined): Promise<void> {
  const change = (await database()).transaction(["session", "signUp", "outbox"], "readwrite");
  for (const name of change.objectStoreNames) await change.objectStore(name).clear();
  if (session) {
    const { server, token, sequence, keyring } = session;
    const keys = { account: keyring.account, keys: keyring.reveal() };
    await change
      .objectStore("session")
      .put({ version: FORMAT, server, token, sequence, ...keys }, ONLY);
  }
  await change.done;
}

export async function noteSequence({ token }: Session, sequence: number): Promise<void> {
  const change = (await database()).transaction("session", "readwrite");
  const stored = await change.store.get(ONLY);
  // Answers can arrive out of order, or after a sign-out.
  if (stored?.token === token && stored.sequence < sequence) {
    await change.store.put({ ...stored, sequence }, ONLY);
  }
  await change.done;
}
