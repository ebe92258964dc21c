/** A stand-in for the HTTP API, and a browser that is signed in to it. */

import { vi } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";
import type { Check, SealedRecording } from "../src/api/models";
import { replaceSession, type Session } from "../src/device/session";
import { FakeVault } from "./fake-vault";
import { keyring } from "./vectors";

export const session: Session = { server: "https://kidoku.test", token: "t", sequence: 7, keyring };

export function refusal(status: number, code: string): Response {
  return Response.json({ error: { code, message: "Refused." } }, { status });
}

export class FakeServer {
  readonly requests: Request[] = [];
  stored: SealedRecording[] = [];
  readonly checks: Check[] = [];
  readonly vault = new FakeVault();
  sequence = session.sequence;
  /** Runs before a request is served, and may answer in the server's place. */
  intercept: (body: string) => Promise<Response | undefined> | Response | undefined = () => {};

  static async signIn(): Promise<FakeServer> {
    const server = new FakeServer();
    fakeBrowser.reset();
    vi.stubGlobal("fetch", (url: string, init: RequestInit) =>
      server.#serve(new Request(url, init)),
    );
    await replaceSession(session);
    return server;
  }

  async #serve(request: Request): Promise<Response> {
    this.requests.push(request);
    const body = await request.text();
    const intercepted = await this.intercept(body);
    if (intercepted) return intercepted;
    if (request.url.endsWith("/record")) {
      this.stored.push(...JSON.parse(body).recordings);
      return Response.json({ sequence: ++this.sequence });
    }
    if (request.url.endsWith("/sync")) return Response.json(this.vault.sync(JSON.parse(body)));
    if (request.url.endsWith("/forget")) {
      const { recordings } = JSON.parse(body);
      this.stored = this.stored.filter(({ id }) => !recordings.includes(id));
      return Response.json({ sequence: ++this.sequence, erased: true });
    }
    if (request.url.endsWith("/warm")) return Response.json({ sequence: this.sequence });
    this.checks.push(JSON.parse(body));
    const answer = { states: ["new"], similarities: [0], exact: [false], sources: [null] };
    return Response.json({ ...answer, pages: [], complete: true, sequence: this.sequence });
  }
}
