/** The HTTP API of docs/api.md, and the only place where the extension uses the network. */

import * as v from "valibot";
import { KidokuError } from "../errors";
import type { Keyring } from "../sealing/keyring";
import type { SealedRecord } from "../sealing/records";
import { strings } from "../strings";
import * as models from "./models";

// Chromium stops a service worker whose request has had no answer for 30 seconds.
const TIMEOUT_MS = 25_000;

export interface Credentials {
  readonly server: string;
  readonly token: string;
  readonly keyring: Keyring;
}

export function signUp(server: string, body: models.SignUp) {
  return call(server, { method: "POST", path: "accounts", body }, models.Done);
}

export function signIn(server: string, body: models.SignIn) {
  return call(server, { method: "POST", path: "devices", body }, models.SignedIn);
}

export function signOut(device: Credentials) {
  const request = { method: "DELETE", path: "devices/current", headers: bearer(device) };
  return call(device.server, request, models.Done);
}

export function sequence(device: Credentials) {
  return call(device.server, reading(device, "sequence"), models.Committed);
}

export function warm(device: Credentials) {
  return call(device.server, reading(device, "warm", {}), models.Committed);
}

export function record(device: Credentials, recordings: readonly models.SealedRecording[]) {
  return call(device.server, reading(device, "record", { recordings }), models.Committed);
}

export function check(device: Credentials, body: models.Check) {
  return call(device.server, reading(device, "check", body), models.Checked);
}

export function listPages(device: Credentials, body: { cursor?: string; limit: number }) {
  return call(device.server, reading(device, "pages", body), models.Listed);
}

export function forget(device: Credentials, body: models.Forget) {
  return call(device.server, reading(device, "forget", body), models.Forgotten);
}

export function lookUp(device: Credentials, body: { pages: readonly string[]; since?: number }) {
  return call(device.server, reading(device, "lookup", body), models.LookedUp);
}

export function summary(device: Credentials, boundaries: readonly number[]) {
  return call(device.server, reading(device, "summary", { boundaries }), models.Summary);
}

export function sync(device: Credentials, after: number, records: readonly SealedRecord[]) {
  const writes = records.map((record) => ({ ...record, sealed: record.sealed.toBase64() }));
  const body = { after, writes };
  const request = { method: "POST", path: "vault/sync", headers: bearer(device), body };
  return call(device.server, request, models.Synced);
}

interface Call {
  readonly method: string;
  readonly path: string;
  readonly headers?: Record<string, string>;
  readonly body?: object;
}

function bearer({ token }: Credentials): Record<string, string> {
  return { Authorization: `Bearer ${token}` };
}

function reading(device: Credentials, route: string, body?: object): Call {
  const historyKey = device.keyring.history.reveal().toBase64();
  const headers = { ...bearer(device), "Kidoku-History-Key": historyKey };
  return { method: body ? "POST" : "GET", path: `reading/${route}`, headers, body };
}

async function call<Schema extends v.GenericSchema>(
  server: string,
  request: Call,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const response = await send(server, request);
  const content: unknown = await response.json().catch(() => undefined);
  if (response.ok) {
    const answer = v.safeParse(schema, content);
    if (answer.success) return answer.output;
  } else if (v.is(models.Failure, content)) {
    const { code, message } = content.error;
    throw new KidokuError(code, strings.errors.fromServer(code, message));
  }
  // A captive portal or a gateway answered in the server's place.
  throw new KidokuError("unreachable", strings.errors.notKidoku(server));
}

async function send(server: string, { method, path, headers, body }: Call): Promise<Response> {
  try {
    return await fetch(`${server}/v1/${path}`, {
      method,
      headers: { ...headers, ...(body && { "Content-Type": "application/json" }) },
      body: body && JSON.stringify(body),
      credentials: "omit",
      // A redirect would carry the history key to wherever it points.
      redirect: "error",
      cache: "no-store",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  } catch {
    throw new KidokuError("unreachable", strings.errors.unreachable(server));
  }
}
