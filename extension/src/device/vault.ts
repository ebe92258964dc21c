/** This device's copy of the vault: named values that can be read and edited offline. */

import { randomId } from "../sealing/keys";
import { database, FORMAT, known, type StoredRecord } from "./database";

const EDIT_ID_BYTES = 8;

/** Every value that is not deleted, with this device's unsent edits on top. */
export async function readVault(): Promise<Map<string, unknown>> {
  const records = (await (await database()).getAll("vault")).map(known);
  const values = records.map((one) => [one.name, (one.pending ?? one).value] as const);
  return new Map(values.filter(([, value]) => value !== null));
}

/** Null deletes a value. */
export async function editVault(values: Record<string, unknown>): Promise<void> {
  const change = (await database()).transaction("vault", "readwrite");
  for (const [name, value] of Object.entries(values)) {
    const stored = known(await change.store.get(name)) ?? unsynced(name);
    await change.store.put({ ...stored, pending: { id: randomId(EDIT_ID_BYTES), value } });
  }
  await change.done;
}

export async function editedRecords(): Promise<StoredRecord[]> {
  return (await (await database()).getAllFromIndex("vault", "edited")).map(known);
}

/** A record that the server has never had. */
export function unsynced(name: string): StoredRecord {
  return { version: FORMAT, name, value: null, revision: 0, edits: [] };
}
