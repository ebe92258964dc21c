import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { contrast, mix, type Rgb } from "../../src/looks/colours";
import { tintOf } from "../../src/looks/inks";
import { declarationsIn } from "../../src/ui/look-styles";

const theme = readFileSync(new URL("../../src/ui/theme.css", import.meta.url), "utf8");
const cards = (/--card: light-dark\(#(\w+), #(\w+)\)/.exec(theme) ?? []).slice(1).map((hex) => {
  const whole = hex.length === 3 ? hex.replace(/./g, "$&$&") : hex;
  return [...Uint8Array.fromHex(whole)] as unknown as Rgb;
});
const grades = Array.from({ length: 10 }, (_, step) => `kidoku-read-${50 + 5 * step}`);

test.each(["kidoku-read", "kidoku-read-similar", "kidoku-changed", ...grades])(
  "%s keeps 4.5:1 on the theme's cards, in light and dark",
  (look) => {
    expect(cards).toHaveLength(2);
    for (const style of ["background", "text"] as const) {
      const css = declarationsIn(style, look);
      const inks = /light-dark\(rgb\((.+?)\), rgb\((.+?)\)\)/.exec(css)?.slice(1) ?? [];
      const { colour, alpha } = tintOf(look);
      for (const [scheme, card] of cards.entries()) {
        const ink = inks[scheme]?.split(" ").map(Number) as unknown as Rgb;
        const backdrop = css.includes("background") ? mix(card, colour, alpha) : card;
        expect(contrast(ink, backdrop)).toBeGreaterThanOrEqual(4.5);
      }
    }
  },
);
