/**
 * Everything that the extension keeps on disk. It is in IndexedDB, which belongs to the extension's
 * origin. `storage.local` would be open to content scripts, and so to a page that breaks into one.
 */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { SealedRecording } from "../api/models";
import { KidokuError } from "../errors";
import type { Bytes } from "../sealing/keys";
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

export interface StoredSettings extends Versioned {
  readonly dwellSeconds: number;
  readonly shadeEverywhere: boolean;
  readonly shadedSites: readonly string[];
}

export interface StoredRecording extends Versioned {
  readonly recording: SealedRecording;
}

interface Stores extends DBSchema {
  session: { key: typeof ONLY; value: StoredSession };
  signUp: { key: typeof ONLY; value: StoredSignUp };
  settings: { key: typeof ONLY; value: StoredSettings };
  outbox: { key: number; value: StoredRecording };
}

let opened: Promise<IDBPDatabase<Stores>> | undefined;

export function database(): Promise<IDBPDatabase<Stores>> {
  opened ??= openDB<Stores>("kidoku", FORMAT, {
    upgrade(created) {
      created.createObjectStore("session");
      created.createObjectStore("signUp");
      created.createObjectStore("settings");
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
