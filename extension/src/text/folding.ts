/**
 * Tidying text for display, and folding it for comparison. Follows chalicelib/text/folding.py.
 *
 * Character classes are spelled out as ranges, because Python and browsers ship different versions
 * of Unicode and disagree on what `\s` means.
 */

/** What Python's `str.split()` splits at, but for line ends. */
export const INLINE_SPACES = "\t\v\f\x1c-\x1f \x85\xa0\u1680\u2000-\u200a\u202f\u205f\u3000";
/** These shape their neighbours (emoji, Persian), so they are shown but never compared. */
export const JOINERS = "\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\u{e0000}-\u{e01ef}";

// Han, kana and their punctuation: scripts in which a line break is not a space.
const UNSPACED = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff";
const CONTROLS = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f";
const BLANKS = "\xad\u115f\u1160\u17b4\u17b5\u200b\u2060-\u206f\u3164\ufeff\uffa0\ufff9-\ufffb";
const DIRECTION_MARKS = "\u061c\u200e\u200f\u202a-\u202e";

const INVISIBLE = new RegExp(`[${CONTROLS}${BLANKS}${DIRECTION_MARKS}\\p{Surrogate}]`, "gu");
const SPACES = new RegExp(`[${INLINE_SPACES}\n\r\u2028\u2029]+`, "g");
// Tatweel only stretches Arabic letters.
const UNCOMPARED = new RegExp(`[${JOINERS}\u0640]`, "gu");
const SINGLE_QUOTES = /[\u2018-\u201b\u02bc]/g;
const DOUBLE_QUOTES = /[\u201c-\u201f]/g;
const DASHES = /[\u2010-\u2015\u2212]/g;
// Attached to punctuation or to an unspaced script, "[3]" is a footnote. In "items[3]" it is not.
const FOOTNOTES = new RegExp(`(?<=[.,;:!?"'${UNSPACED}])(?:\\[[0-9]{1,3}\\])+`, "g");
const WRAP = new RegExp(`(?<=[${UNSPACED}]) (?=[${UNSPACED}])`, "g");

/** Drop invisible and control characters, and collapse white space. */
export function tidy(text: string): string {
  return collapse(text.replace(INVISIBLE, ""));
}

/** Reduce tidied text to the form in which two renderings of one sentence are equal. */
export function fold(tidied: string): string {
  const straightened = tidied
    .replace(UNCOMPARED, "")
    .normalize("NFKC")
    .replace(SINGLE_QUOTES, "'")
    .replace(DOUBLE_QUOTES, '"')
    .replace(DASHES, "-");
  return collapse(straightened).replace(WRAP, "").replace(FOOTNOTES, "").toLowerCase();
}

function collapse(text: string): string {
  return text.replace(SPACES, " ").trim();
}
