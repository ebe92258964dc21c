import { expect, test } from "vitest";
import { isSearch, targetOf } from "../../src/text/searches";
import { sentencesOfSnippet } from "../../src/text/snippets";

const STORY = "https://news.example/ferry?day=1&name=港";
const escaped = encodeURIComponent(STORY);
const packed = new TextEncoder()
  .encode(STORY)
  .toBase64({ alphabet: "base64url", omitPadding: true });

test.each([
  ["www.google.com", `https://www.google.com/url?sa=t&q=&url=${escaped}`],
  ["www.google.co.jp", `https://www.google.co.jp/url?q=${escaped}&sa=U`],
  ["www.bing.com", `https://www.bing.com/ck/a?!&&p=9f&u=a1${packed}&ntb=1`],
  ["html.duckduckgo.com", `https://duckduckgo.com/l/?uddg=${escaped}&rut=7`],
  ["search.yahoo.com", `https://r.search.yahoo.com/_ylt=A;_ylu=B/RV=2/RU=${escaped}/RK=2/RS=x`],
])("a link on %s is followed without a request", (host, link) => {
  expect(targetOf(new URL(link), new URL(`https://${host}/search?q=ferry`))).toBe(STORY);
});

test.each([`https://archive.example/view?url=${escaped}`, "https://find.example/out?u=a1zzzzz"])(
  "%s is a result in its own right",
  (link) => expect(targetOf(new URL(link), new URL("https://find.example/?q=a"))).toBe(link),
);

test.each([
  ["https://duckduckgo.com/?q=ferry", true],
  ["https://search.yahoo.co.jp/search;_ylt=A?p=ferry", true],
  ["https://html.duckduckgo.com/html/", true],
  ["https://docs.example/html/guide", false],
  ["https://docs.example/search/how-it-works", false],
  ["https://blog.example/?p=42", false],
  ["https://news.example/research/ferries", false],
])("%s is a search: %s", (url, is) => expect(isSearch(new URL(url))).toBe(is));

const WHOLE = "The harbour ferry returned to service on Monday after a winter in dry dock.";
const CUT = "Engineers replaced both propellers and rebuilt the landing ramp at the";

test.each([
  [`3 Mar 2026 — ${WHOLE}`, [WHOLE]],
  [`${WHOLE} Engineers replaced both ...`, [WHOLE]],
  [`… at the northern pier today. ${WHOLE}`, [WHOLE]],
  [`${CUT} …`, [CUT]],
  [`Read more on our site. ${CUT} ...`, ["Read more on our site.", CUT]],
  ["The harbour ferry returned to ...", []],
  [
    "2026/03/03 — 港のフェリーは、冬のあいだの整備を終えて月曜日に運航を再開した。船長は…",
    ["港のフェリーは、冬のあいだの整備を終えて月曜日に運航を再開した。"],
  ],
])("the snippet %j is judged by %j", (snippet, sentences) => {
  expect(sentencesOfSnippet(snippet)).toEqual(sentences);
});
