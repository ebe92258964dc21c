/**
 * Everything that the extension keeps on disk. It is in IndexedDB, which belongs to the extension's
 * origin. `storage.local` would be open to content scripts, and so to a page that breaks into one.
 */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { SealedRecording } from "../api/models";
import { KidokuError } from "../errors";
import type { Bytes } from "../sealing/keys";
import type { RecordContent } from "../sealing/records";
import { strings } from "../strings";

export const FORMAT = 1;
/** The key in a store that holds a single record. */
export const ONLY = "only";

interface Versioned {
  readonly version: number;
}

export interface StoredSession extends Versioned {
  readonly server: string;
  readonly account: string;
  readonly token: string;
  readonly keys: Bytes;
  readonly sequence: number;
}

export interface StoredSignUp extends Versioned {
  readonly invite: string;
  readonly setupCode: string;
  readonly account: string;
  readonly wrappedKeyring: Bytes;
  readonly commitment: Bytes;
  readonly accepted: boolean;
}

/** A record as the server last had it, and any edit that it has not yet acknowledged. */
export interface StoredRecord extends Versioned, RecordContent {
  readonly revision: number;
  readonly pending?: { readonly id: string; readonly value: unknown };
}

/** A recording, or the ids of recordings to take back. */
export type Parcel =
  { readonly recording: SealedRecording } | { readonly undone: readonly string[] };

interface Stores extends DBSchema {
  session: { key: typeof ONLY; value: StoredSession };
  signUp: { key: typeof ONLY; value: StoredSignUp };
  vault: { key: string; value: StoredRecord; indexes: { edited: string } };
  /** How far the server's vault has been read. */
  cursor: { key: typeof ONLY; value: Versioned & { readonly sequence: number } };
  /** Holds a record while the extension is paused. */
  pause: { key: typeof ONLY; value: Versioned };
  outbox: { key: number; value: Versioned & Parcel };
}

let opened: Promise<IDBPDatabase<Stores>> | undefined;

export function database(): Promise<IDBPDatabase<Stores>> {
  opened ??= openDB<Stores>("kidoku", FORMAT, {
    upgrade(created) {
      created.createObjectStore("session");
      created.createObjectStore("signUp");
      created.createObjectStore("vault", { keyPath: "name" }).createIndex("edited", "pending.id");
      created.createObjectStore("cursor");
      created.createObjectStore("pause");
      created.createObjectStore("outbox", { autoIncrement: true });
    },
    terminated() {
      opened = undefined;
    },
  });
  return opened;
}

/** Refuses a record that a newer release wrote, rather than misread it. */
export function known<Stored extends Versioned | undefined>(stored: Stored): Stored {
  if (stored && stored.version !== FORMAT) {
    throw new KidokuError("unknown_format", strings.errors.unknownFormat);
  }
  return stored;
}
