/**
 * Bringing the device's vault and the server's together, record by record and with no clock.
 * When two devices edit one record unaware of each other, the one that syncs later stands.
 */

import * as api from "../api/client";
import { KidokuError } from "../errors";
import type { Keyring } from "../sealing/keyring";
import { openRecord, type RecordContent, sealRecord } from "../sealing/records";
import { strings } from "../strings";
import { database, FORMAT, known, ONLY, type StoredRecord } from "./database";
import { loadSession, replaceSession, type Session } from "./session";
import { editedRecords, unsynced } from "./vault";

/** The API's limit. */
const WRITES_A_REQUEST = 25;
const REMEMBERED_EDITS = 16;
const LOCK = "vault";

type Pulled = RecordContent & { readonly revision: number };

/** Send this device's edits and take the others'. Returns whether any value changed here. */
export function syncVault(): Promise<boolean> {
  return navigator.locks.request(LOCK, async () => {
    const session = await loadSession();
    return session ? exchange(session) : false;
  });
}

/** The settings come first, or pages would be recorded on sites that the user has turned off. */
export function beginSession(session: Session): Promise<void> {
  return navigator.locks.request(LOCK, async () => {
    await keepOnlyEdits();
    await exchange(session);
    await replaceSession(session);
  });
}

/** The vault names sites that the user reads, so it leaves with them. */
export function endSession(): Promise<void> {
  return navigator.locks.request(LOCK, async () => {
    await replaceSession(undefined);
    await (await database()).clear("vault");
  });
}

/** What was chosen before signing in joins the account. Anything else was another account's. */
async function keepOnlyEdits(): Promise<void> {
  const change = (await database()).transaction(["vault", "cursor"], "readwrite");
  const vault = change.objectStore("vault");
  const edited = await vault.index("edited").getAll();
  await Promise.all([vault.clear(), change.objectStore("cursor").clear()]);
  for (const { name, pending } of edited) await vault.put({ ...unsynced(name), pending });
  await change.done;
}

async function exchange(device: api.Credentials): Promise<boolean> {
  const { keyring } = device;
  let hasChanged = false;
  for (let more = true; more || (await editedRecords()).length > 0; ) {
    const after = known(await (await database()).get("cursor", ONLY))?.sequence ?? 0;
    const edited = (await editedRecords()).slice(0, WRITES_A_REQUEST);
    const writes = await Promise.all(edited.map((record) => sealEdit(keyring, record)));
    const answer = await api.sync(device, after, writes);
    // A write is either applied or beaten by a newer record, so an honest answer has news.
    const isStuck = answer.records.length === 0 && (writes.length > 0 || answer.more);
    if (isStuck || answer.sequence < after) throw rolledBack();

    const pulled = answer.records.map(async (record) => ({
      ...(await openRecord(keyring, record)),
      revision: record.revision,
    }));
    hasChanged = (await merge(await Promise.all(pulled), answer.sequence)) || hasChanged;
    more = answer.more;
  }
  return hasChanged;
}

function sealEdit(keyring: Keyring, { name, revision, edits, pending }: StoredRecord) {
  const latest = [...edits, pending?.id ?? ""].slice(-REMEMBERED_EDITS);
  return sealRecord(keyring, { name, value: pending?.value, edits: latest }, revision + 1);
}

async function merge(pulled: readonly Pulled[], sequence: number): Promise<boolean> {
  const change = (await database()).transaction(["vault", "cursor"], "readwrite");
  const vault = change.objectStore("vault");
  const held = await Promise.all(pulled.map(({ name }) => vault.get(name)));
  if (pulled.some(({ revision }, at) => revision < (held[at]?.revision ?? 0))) throw rolledBack();

  let hasChanged = false;
  for (const [at, record] of pulled.entries()) {
    const edit = held[at]?.pending;
    // An edit that is in the record's past has arrived, even if its answer was lost.
    const pending = edit && !record.edits.includes(edit.id) ? edit : undefined;
    hasChanged ||= !pending && (!edit || record.edits.at(-1) !== edit.id);
    await vault.put({ version: FORMAT, ...record, pending });
  }
  await change.objectStore("cursor").put({ version: FORMAT, sequence }, ONLY);
  await change.done;
  return hasChanged;
}

function rolledBack(): KidokuError {
  return new KidokuError("rolled_back", strings.errors.rolledBack);
}
