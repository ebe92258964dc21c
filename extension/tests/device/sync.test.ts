import { IDBFactory } from "fake-indexeddb";
import * as fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { FakeServer, session } from "../fake-server";

/** A browser with a database of its own. */
async function newDevice() {
  vi.resetModules();
  vi.stubGlobal("indexedDB", new IDBFactory());
  await (await import("../../src/device/database")).database();
  const [vault, sync] = [
    await import("../../src/device/vault"),
    await import("../../src/device/sync"),
  ];
  return {
    edit: vault.editVault,
    sync: sync.syncVault,
    signIn: () => sync.beginSession(session),
    signOut: sync.endSession,
    values: async () => Object.fromEntries(await vault.readVault()),
  };
}

async function signedIn() {
  const device = await newDevice();
  await device.signIn();
  return device;
}

/** The server stores the next request, but its answer never arrives. */
function loseNextAnswer(): void {
  server.intercept = (body) => {
    server.intercept = () => undefined;
    server.vault.sync(JSON.parse(body));
    return Promise.reject(new TypeError("Failed to fetch"));
  };
}

let server: FakeServer;
beforeEach(async () => {
  server = await FakeServer.signIn();
});

test("what was chosen before signing in joins the account's records", async () => {
  const [a, b] = [await signedIn(), await newDevice()];
  const sites = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`site/${n}.test`, "off"]));
  await a.edit(sites);
  expect(await a.sync()).toBe(false);
  await b.edit({ "setting/unit": "block" });
  await b.signIn();

  expect(await a.sync()).toBe(true);
  const all = { ...sites, "setting/unit": "block" };
  expect([await a.values(), await b.values()]).toEqual([all, all]);
  expect(JSON.stringify(server.vault.records)).not.toContain(".test");
});

test("an edit whose answer was lost does not overwrite one made on top of it", async () => {
  const [a, b] = [await signedIn(), await signedIn()];
  await a.edit({ name: "first" });
  loseNextAnswer();
  await expect(a.sync()).rejects.toThrow();
  await b.sync();
  await b.edit({ name: "second" });
  await b.sync();

  await a.sync();
  expect(await a.values()).toEqual({ name: "second" });
});

test("an edit made while a sync is under way is kept and sent", async () => {
  const [a, b] = [await signedIn(), await signedIn()];
  await a.edit({ name: "first" });
  server.intercept = async () => {
    server.intercept = () => undefined;
    await a.edit({ name: "second" });
    return undefined;
  };
  await a.sync();
  await b.sync();
  expect(await b.values()).toEqual({ name: "second" });
});

test("a deletion reaches a device that was offline with the record", async () => {
  const a = await signedIn();
  await a.edit({ name: true });
  await a.sync();
  const b = await signedIn();
  await a.edit({ name: null });
  await a.sync();
  await b.sync();
  await a.sync();
  expect([await a.values(), await b.values()]).toEqual([{}, {}]);
});

test("a replayed, swapped or rolled-back record is refused and changes nothing", async () => {
  const a = await signedIn();
  await a.edit({ name: "old" });
  await a.sync();
  const [old] = server.vault.records;
  await a.edit({ name: "new" });
  await a.sync();

  for (const [code, forged] of [
    ["rolled_back", { sequence: 9 }],
    ["broken_seal", { sequence: 9, revision: 3 }],
    ["broken_seal", { sequence: 9, id: "0".repeat(32) }],
    ["rolled_back", {}],
  ] as const) {
    server.vault.records = old ? [{ ...old, ...forged }] : [];
    await expect(a.sync()).rejects.toMatchObject({ code });
  }
  expect(await a.values()).toEqual({ name: "new" });
});

test("signing out leaves no settings behind", async () => {
  const a = await signedIn();
  await a.edit({ "site/news.example": "off" });
  await a.sync();
  await a.signOut();
  expect(await a.values()).toEqual({});
});

test("three devices converge after any edits, syncs and lost answers", async () => {
  const step = fc.record({
    device: fc.nat(2),
    action: fc.constantFrom("edit", "edit", "delete", "sync", "lose"),
    name: fc.constantFrom("x", "y", "z"),
  });
  const converges = fc.asyncProperty(fc.array(step, { minLength: 8 }), async (steps) => {
    server = await FakeServer.signIn();
    const devices = [await signedIn(), await signedIn(), await signedIn()];
    // Only one device edits each of these, so its last edit has to stand.
    const own: Record<string, number> = {};
    for (const [number, { device, action, name }] of steps.entries()) {
      if (action === "edit") own[`own-${device}`] = number;
      if (action === "edit")
        await devices[device]?.edit({ [name]: number, [`own-${device}`]: number });
      if (action === "delete") await devices[device]?.edit({ [name]: null });
      if (action === "sync") await devices[device]?.sync();
      if (action !== "lose") continue;
      loseNextAnswer();
      await expect(devices[device]?.sync()).rejects.toThrow();
    }
    for (const device of [...devices, ...devices]) await device.sync();
    const [first, ...others] = await Promise.all(devices.map((device) => device.values()));
    expect(others).toEqual([first, first]);
    expect(first).toMatchObject(own);
  });
  await fc.assert(converges, { numRuns: 25 });
}, 120_000);
