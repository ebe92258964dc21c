/**
 * The figures and negations of a sentence: the parts whose edit is a correction.
 * Follows chalicelib/text/facts.py.
 */

import * as scheme from "./scheme";

const NEGATION = "¬";

const CURRENCIES = "$£¥€₩₹";
const ZEROS = Array.from(scheme.ZEROS, (zero) => zero.charCodeAt(0));
const DIGIT_VALUES = ZEROS.flatMap((zero) =>
  [..."0123456789"].map((digit, value) => [String.fromCharCode(zero + value), digit] as const),
);
const DIGITS = DIGIT_VALUES.map(([digit]) => digit).join("");
const TO_ASCII = new Map([...DIGIT_VALUES, ["٫", "."], ["٬", ","]]);
// Latin, Greek, Cyrillic, Arabic, Devanagari and Hangul: the scripts of the word lists.
const LETTER = "a-z\xdf-\xf6\xf8-\u052f\u0620-\u065f\u0900-\u0963\uac00-\ud7a3";
const SCALES = new Map(
  Object.entries({ k: "e3", m: "e6", mn: "e6", b: "e9", bn: "e9", tn: "e12" }),
);
const MEANINGS = new Map([
  ...scheme.NUMBER_WORDS,
  ...[...scheme.NEGATIONS, ...scheme.NEGATION_MARKS].map((word) => [word, NEGATION] as const),
  // Alone, 一 is far more often part of a word than a count, as "one" is in English.
  ["一", ""],
]);

const anyOf = (words: Iterable<string>) => [...words].sort().join("|").replaceAll(".", "\\.");

const FIGURE =
  `(?<sign>(?<![^ (\\[])-)?(?<currency>[${CURRENCIES}])?` +
  `(?<number>(?:(?<![^ (\\[${CURRENCIES}-])\\.)?[${DIGITS}]+(?:[.,٫٬][${DIGITS}]+)*)` +
  `(?:(?<scale>${anyOf(SCALES.keys())})(?![a-z])|(?<hangul>[십백천만억조]+))?`;
const HAN_NUMERAL = "[〇一二三四五六七八九十百千万萬億亿兆两兩]+";
const WORD =
  `(?<![${LETTER}])(?:(?<un>un(?!${anyOf(scheme.NOT_NEGATED_BY_UN)})[a-z]{3,})` +
  `|${anyOf([...scheme.NEGATIONS, ...scheme.NUMBER_WORDS.keys()])})(?![${LETTER}])`;

const FACT = new RegExp(
  [FIGURE, `[${CURRENCIES}]`, HAN_NUMERAL, anyOf(scheme.NEGATION_MARKS), WORD].join("|"),
  "gu",
);
const THOUSANDS = /,(?=[0-9]{3}(?![0-9]))/g;

/** The figures and negations of folded text, in order, each in one spelling. */
export function factsOf(folded: string): string {
  return Array.from(folded.matchAll(FACT), spell).filter(Boolean).join(" ");
}

function spell(fact: RegExpExecArray): string {
  const { un, sign = "", currency = "", number, scale, hangul = "" } = fact.groups ?? {};
  if (un) return NEGATION;
  if (!number) return MEANINGS.get(fact[0]) ?? fact[0];
  const ascii = Array.from(number, (digit) => TO_ASCII.get(digit) ?? digit).join("");
  const figure = sign + currency + ascii.replace(THOUSANDS, "").replace(/^\./, "0.") + hangul;
  return scale ? `${figure} ${SCALES.get(scale)}` : figure;
}
