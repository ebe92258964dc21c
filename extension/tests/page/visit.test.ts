import { expect, test, vi } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";
import { Ledger } from "../../src/page/ledger";
import type { Sentence } from "../../src/page/passages";
import { Visit } from "../../src/page/visit";
import { describeStatus } from "../../src/reading/status";
import { sentencesOf } from "../../src/text/units";

vi.hoisted(() => vi.stubGlobal("window", {}));

test("an answer from part of the history says so, until a whole one replaces it", async () => {
  vi.stubGlobal("location", { href: "https://news.example/" });
  const sentences = [
    ...sentencesOf("The ferry left at dawn.", "sentence"),
  ] as unknown as Sentence[];
  const visit = new Visit(new Ledger());
  const statusAfter = async (complete: boolean) => {
    const answer = { verdicts: [[{ state: "new" }]], complete };
    fakeBrowser.runtime.sendMessage = vi.fn().mockResolvedValue({ answer });
    visit.ledger.expire();
    await visit.check(sentences, "sentence");
    return describeStatus(visit.status(sentences, "sentence", { flagged: 0, hidden: 0 }));
  };
  expect(await statusAfter(false)).toMatch(/^0% read, 1 new sentence, .*newest part/);
  expect(await statusAfter(true)).toBe("0% read, 1 new sentence");
});
