/** Cutting a large document into parts that can each be restyled within a frame or two. */

import { pace } from "../pacing";
import { MAX_STAGE_RUNS, type Siblings } from "../protocol";

// Elements. Restyling this many takes up to 15 ms on a slow processor.
const STAGE_SIZE = 1_200;
const FEWEST_STAGES = 2;
// Each stage has the browser look through the whole document, so the largest get larger stages.
const MOST_STAGES = 30;

/** None for a document that is small enough to restyle at once. */
export async function stagesOf(root: Element): Promise<Siblings[][]> {
  const size = Math.max(STAGE_SIZE, sizeOf(root) / MOST_STAGES);
  if (sizeOf(root) < FEWEST_STAGES * size) return [];
  const stages: Siblings[][] = [];
  let room = 0;

  async function divide(parent: Element, path: number[]): Promise<void> {
    let run: Siblings | undefined;
    for (const [at, child] of [...parent.children].entries()) {
      await pace();
      const [place, needed] = [at + 1, sizeOf(child)];
      if (needed > size) {
        await divide(child, [...path, place]);
        run = undefined;
        continue;
      }
      if (needed > room || stages.at(-1)?.length === MAX_STAGE_RUNS) {
        stages.push([]);
        [room, run] = [size, undefined];
      }
      room -= needed;
      if (!run) {
        run = { path, first: place, last: place };
        stages.at(-1)?.push(run);
      }
      run.last = place;
    }
  }
  await divide(root, []);
  return stages;
}

function sizeOf(element: Element): number {
  return 1 + element.getElementsByTagName("*").length;
}
