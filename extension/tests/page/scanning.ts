/** The scanner alone, for tests/browser/test_scanning.py to run in a real page. */

import { Scanner } from "../../src/page/blocks";
import { ChangeWatcher } from "../../src/page/changes";

/** Returns a function that scans the page, taking up from its last scan. */
export function follow() {
  const scanner = new Scanner(() => true);
  const watcher = new ChangeWatcher(() => undefined);
  return async () => {
    const sentences = (await scanner.scan(watcher.take())).flatMap((block) => block.sentences);
    return sentences.sort((one, other) =>
      live(one.range).compareBoundaryPoints(Range.START_TO_START, live(other.range)),
    );
  };
}

export function live({ startContainer, startOffset, endContainer, endOffset }: StaticRange): Range {
  const range = new Range();
  range.setStart(startContainer, startOffset);
  range.setEnd(endContainer, endOffset);
  return range;
}
