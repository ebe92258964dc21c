/** The extension's painting beside mark.js, for benchmarks/painting.py to time in a real page. */

import "./worker-stand-in";
import Mark from "mark.js";
import { Scanner } from "../src/page/blocks";
import { ChangeWatcher } from "../src/page/changes";
import { Display } from "../src/page/display";
import type { Ledger } from "../src/page/ledger";

const READ = { state: "read", exact: true, similarity: 1 } as const;

/** Finds the page's sentences. Each of the functions that it returns then paints them all. */
export async function prepare() {
  const watcher = new ChangeWatcher(() => undefined);
  const paragraphs = await new Scanner(watcher, "sentence").scan(true);
  watcher.stop();

  const whole = document.body.textContent;
  const texts = paragraphs.flatMap(({ sentences }) => sentences.map(({ text }) => text));
  let end = 0;
  const places = texts.map((text) => {
    const start = whole.indexOf(text, end);
    end = start + text.length;
    return { start, length: text.length };
  });
  const marked = (mark: (done: () => void) => void) => new Promise<void>(mark);

  return {
    kidoku: async () => {
      const shading = { style: "background", graded: false } as const;
      const ledger = { verdictOf: () => READ } as unknown as Ledger;
      await new Display().show({ paragraphs, sentences: [], listings: [] }, ledger, shading);
    },
    ranges: () => marked((done) => new Mark(document.body).markRanges(places, { done })),
    // Its quickest way, though the caller has to keep the offsets of each paragraph.
    paragraphs: async () => {
      for (const { element, text, sentences } of paragraphs) {
        const own = sentences.map((one) => ({
          start: text.indexOf(one.text),
          length: one.text.length,
        }));
        new Mark(element).markRanges(own);
      }
    },
  };
}
