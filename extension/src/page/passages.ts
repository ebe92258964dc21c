/** From a run of text nodes to sentences that know where they are. */

import { type Segment, segmentsOf } from "../text/segments";
import { pace } from "./pacing";

export interface Sentence {
  readonly text: string;
  /** Static, because the browser updates every live range on each of the page's own edits. */
  readonly range: StaticRange;
}

interface Piece {
  readonly node: Text;
  /** Where the node's text begins and ends in the passage. */
  readonly start: number;
  readonly end: number;
}

/** Inline text with no block element in between. */
export class Passage {
  readonly #pieces: Piece[] = [];
  #text = "";

  addText(node: Text, keepLineBreaks: boolean): void {
    const start = this.#text.length;
    this.#text += keepLineBreaks ? node.data : node.data.replace(/[\r\n]/g, " ");
    this.#pieces.push({ node, start, end: this.#text.length });
  }

  addLineBreak(): void {
    this.#text += "\n";
  }

  async cutInto(sentences: Sentence[], isWanted: (segment: Segment) => boolean): Promise<void> {
    if (!this.#text.trim()) return;
    const pieces = this.#pieces.values();
    let piece = pieces.next().value;
    const pieceAt = (offset: number): Piece => {
      while (piece && piece.end <= offset) piece = pieces.next().value;
      if (!piece) throw new RangeError("A sentence lies outside its passage.");
      return piece;
    };

    for (const segment of segmentsOf(this.#text)) {
      await pace();
      if (!isWanted(segment)) continue;
      const { text, start, end } = segment;
      const [first, last] = [pieceAt(start), pieceAt(end - 1)];
      const range = new StaticRange({
        startContainer: first.node,
        startOffset: start - first.start,
        endContainer: last.node,
        endOffset: end - last.start,
      });
      sentences.push({ text, range });
    }
  }
}
