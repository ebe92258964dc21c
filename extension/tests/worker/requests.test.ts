import { beforeEach, expect, test, vi } from "vitest";
import type { Browser } from "wxt/browser";
import { fakeBrowser } from "wxt/testing/fake-browser";
import { flush, waitingCount } from "../../src/reading/outbox";
import { openLabel } from "../../src/sealing/labels";
import { MAX_CHECKED_TEXTS } from "../../src/text/units";
import { replyTo } from "../../src/worker/requests";
import { FakeServer, session } from "../fake-server";

const PAGE = "https://news.example/ferry";
const REFUSED = { trouble: "fault" };
const [visit, sentences] = ["a".repeat(32), ["The ferry left the harbour at dawn."]];
const terms = { type: "terms", visit };
const check = { type: "check", visit, unit: "sentence", questions: [sentences] };
const record = { type: "record", visit, sentences, title: "Ferry" };
const result = { url: PAGE, snippet: [] };

function from(url = PAGE, tab = {}): Browser.runtime.MessageSender {
  return { url, frameId: 0, tab: { id: 1, url, incognito: false, ...tab } as Browser.tabs.Tab };
}

async function recordedLabels() {
  await flush();
  const open = ({ page, label }: { page: string; label: string }) =>
    openLabel(session.keyring, page, Uint8Array.fromBase64(label));
  return Promise.all(server.stored.map(open));
}

const readingRequests = () => server.requests.filter(({ url }) => url.includes("/reading/"));

let server: FakeServer;
beforeEach(async () => {
  // The courier's timers stand still, so that each test decides when the outbox is sent.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  server = await FakeServer.signIn();
});

test.each([
  ["private-window", from(PAGE, { incognito: true })],
  ["private-host", from("http://192.168.1.1/")],
  ["unsupported", from("file:///notes.html")],
])("a %s page gets no visit, whatever its script asks", async (skipped, sender) => {
  expect(await replyTo(terms, sender)).toEqual({ answer: { skipped } });
  expect(await replyTo(record, sender)).toEqual(REFUSED);
  expect(await replyTo(check, sender)).toEqual(REFUSED);
  expect([await waitingCount(), readingRequests()]).toEqual([0, []]);
});

test.each([
  ["no object", null],
  ["an unknown type", { type: "sign-out" }],
  ["an address of its own", { ...record, url: "https://other.example/" }],
  ["another visit's id", { ...record, visit: "b".repeat(32) }],
  ["an endless sentence", { ...record, sentences: ["a".repeat(10_000)] }],
  ["too many sentences", { ...check, questions: Array(MAX_CHECKED_TEXTS + 1).fill(["a"]) }],
  ["results, on a page that is not shaded", { type: "results", visit, results: [result] }],
  [
    "CSS for a name",
    { type: "rules", action: "insert", names: ["kidoku-read) {} * { color: red"] },
  ],
])("a message with %s is refused", async (_, message) => {
  await replyTo(terms, from());
  expect(await replyTo(message, from())).toEqual(REFUSED);
  expect([await waitingCount(), readingRequests()]).toEqual([0, []]);
});

test("a frame neither begins a visit nor joins one before its page is being read", async () => {
  const frame = { ...from(), frameId: 3 };
  fakeBrowser.tabs.sendMessage = vi.fn().mockResolvedValue(undefined);
  expect(await replyTo(terms, frame)).toEqual({ answer: { skipped: "unsupported" } });
  await replyTo(terms, from());
  expect(await replyTo(check, frame)).toEqual(REFUSED);
});

test("a sender outside any tab is refused", async () => {
  expect(await replyTo(terms, { url: PAGE })).toEqual(REFUSED);
});

test.each([
  ["follows the tab within an origin", "https://news.example/next", "https://news.example/next"],
  ["is the sender's once the tab has left", "https://other.example/", PAGE],
])("the address %s", async (_, tabUrl, url) => {
  await replyTo(terms, from(PAGE, { url: tabUrl }));
  await replyTo(record, from());
  expect(await recordedLabels()).toEqual([{ url, title: "Ferry" }]);
});

test("a visit's recordings share a label, and each says what the device had seen", async () => {
  await replyTo(terms, from());
  await replyTo(record, from());
  await flush();
  await replyTo({ ...record, title: "(1) Ferry" }, from());
  await flush();

  expect(server.stored.map(({ seen }) => seen)).toEqual([7, 8]);
  expect(new Set(server.stored.map(({ label }) => label)).size).toBe(1);
  expect(new Set(server.stored.map(({ id }) => id)).size).toBe(2);
});

test("checks leave out the visit's own recordings, but not what came before", async () => {
  server.sequence = 20;
  await replyTo(terms, from());
  await replyTo(check, from());
  await replyTo(record, from());
  await replyTo(check, from());
  const own = { page: server.stored[0]?.page, after: 20 };
  expect(server.checks.map((asked) => asked.visit)).toEqual([undefined, own]);
});

test("a check that the visit's first recording overtakes is asked again", async () => {
  await replyTo(terms, from());
  server.intercept = async (body) => {
    if (!body.includes("scheme")) return undefined;
    server.intercept = () => undefined;
    await replyTo(record, from());
    return undefined;
  };
  await replyTo(check, from());
  expect(server.checks.map((asked) => asked.visit?.after)).toEqual([undefined, 7]);
});
