/** All that the page itself can see of the extension. Without consent, that is nothing. */

import type { Shading } from "../protocol";
import type { Paragraph } from "./blocks";
import { Flags } from "./flags";
import { Jumper } from "./jumps";
import type { Ledger } from "./ledger";
import type { Listing } from "./listings";
import { Painter } from "./painter";
import type { Sentence } from "./passages";
import { Shader } from "./strokes";

/** A page as it was last scanned. */
export interface Scan {
  readonly paragraphs: readonly Paragraph[];
  readonly sentences: readonly Sentence[];
  readonly listings: readonly Listing[];
}

export class Display {
  readonly flags = new Flags();
  readonly jumper = new Jumper();
  readonly #shader = new Shader();
  readonly #painter = new Painter();

  async show({ paragraphs, listings }: Scan, ledger: Ledger, shading: Shading): Promise<void> {
    const shaded = await this.#shader.strokesOf(
      paragraphs,
      (one) => ledger.verdictOf(one),
      shading,
    );
    await this.#painter.paint([...shaded, ...this.flags.show(listings), ...this.jumper.strokes]);
  }

  async clear(): Promise<void> {
    this.flags.show([]);
    this.jumper.forget();
    await this.#painter.paint([]);
  }
}
