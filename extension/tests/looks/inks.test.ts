import * as fc from "fast-check";
import { expect, test } from "vitest";
import { contrast, inverse, mix, type Rgb } from "../../src/looks/colours";
import { type Colours, canDim, dimmedInk, inkOnTint, tintOf } from "../../src/looks/inks";
import { lookOf, RULE_NAME, strengthOf } from "../../src/looks/names";

const rgb = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255));
const extreme = rgb.chain((one) =>
  fc.constantFrom<Rgb>(mix(one, [0, 0, 0], 0.8), mix(one, [255, 255, 255], 0.8), one),
);
const legible = fc
  .record({ text: extreme, backdrop: extreme, isInverted: fc.boolean() })
  .filter((colours) => seen(colours) >= 4.5);
const READ = ["kidoku-read", "kidoku-read-similar", "kidoku-read-95", "kidoku-near-50"];

function seen({ text, backdrop, isInverted }: Colours): number {
  return isInverted ? contrast(inverse(text), inverse(backdrop)) : contrast(text, backdrop);
}

test("contrast is WCAG's", () => {
  expect(contrast([0, 0, 0], [255, 255, 255])).toBeCloseTo(21);
  expect(contrast([255, 255, 255], [118, 118, 118])).toBeCloseTo(4.54);
});

test("legible text stays legible on any tint", () => {
  fc.assert(
    fc.property(legible, fc.constantFrom(...READ, "kidoku-changed"), (colours, look) => {
      const { colour, alpha } = tintOf(look);
      const text = inkOnTint(colours, look) ?? colours.text;
      const backdrop = mix(colours.backdrop, colour, alpha);
      expect(seen({ ...colours, text, backdrop })).toBeGreaterThanOrEqual(4.5);
    }),
  );
});

test("dimmed text is legible, and an exact copy is clearly fainter than new text", () => {
  fc.assert(
    fc.property(legible.filter(canDim), fc.constantFrom(...READ), (colours, look) => {
      const dimmed = seen({ ...colours, text: dimmedInk(colours, look) ?? colours.text });
      expect(dimmed).toBeGreaterThanOrEqual(4.5);
      expect(dimmed).toBeLessThanOrEqual(look === "kidoku-read" ? 5 : seen(colours));
    }),
  );
});

test("graded looks deepen with similarity, and only read text is named so", () => {
  const looks = Array.from({ length: 50 }, (_, step) => {
    const similarity = 0.509 + step / 100;
    const state = similarity >= 0.8 ? "read" : "new";
    const look = lookOf({ state, exact: false, similarity }, { graded: true }) ?? "";
    expect([RULE_NAME.test(look), look.startsWith("kidoku-read")]).toEqual([
      true,
      state === "read",
    ]);
    return look;
  });
  const strengths = [...new Set(looks), "kidoku-read"].map(strengthOf);
  expect(strengths).toEqual([...new Set(strengths)].sort());
  expect(
    lookOf({ state: "new", exact: false, similarity: 0.7 }, { graded: false }),
  ).toBeUndefined();
});
