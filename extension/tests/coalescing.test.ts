import { expect, test } from "vitest";
import { coalesced } from "../src/coalescing";

test("requests made during a run lead to one more run, after it", async () => {
  const [started, gate] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const steps: string[] = [];
  const run = coalesced(async () => {
    steps.push("begin");
    started.resolve();
    await gate.promise;
    steps.push("end");
  });

  void run();
  await started.promise;
  const later = [run(), run()];
  gate.resolve();
  await Promise.all(later);
  expect(steps).toEqual(["begin", "end", "begin", "end"]);
});

test("a failed run does not stop the next", async () => {
  const outcomes = [() => Promise.reject(new Error("once")), () => Promise.resolve()];
  const run = coalesced(async () => outcomes.shift()?.());
  await expect(run()).rejects.toThrow("once");
  await expect(run()).resolves.toBeUndefined();
});
