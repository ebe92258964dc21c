/** Finding the results on a search engine's page, by their shape and not by any one site's markup. */

import { pace } from "../pacing";
import type { Result } from "../protocol";
import { MAX_SNIPPET_SENTENCES } from "../protocol";
import { isSearch, targetOf } from "../text/searches";
import { sentencesOfSnippet } from "../text/snippets";
import type { Paragraph } from "./blocks";

const HEADING = "h2, h3, [role=heading]";
const FEWEST_RESULTS = 3;
// In characters. A box with more text is an article, whatever it is headed by.
const LONGEST_CARD = 1_500;

export interface Listing extends Result {
  /** Equal for results that would get the same flag. */
  readonly key: string;
  readonly title: Element;
  /** The largest box that is about this result alone. */
  readonly card: Element;
  readonly paragraphs: readonly Paragraph[];
}

export async function listingsOf(paragraphs: readonly Paragraph[]): Promise<Listing[]> {
  const links = isSearch(new URL(location.href)) ? titleLinks() : [];
  if (new Set(links.map(({ url }) => url)).size < FEWEST_RESULTS) return [];
  const targets = new Map<Element, Set<string>>();
  for (const { link, url } of links) {
    for (const box of boxesOf(link)) targets.set(box, (targets.get(box) ?? new Set()).add(url));
  }
  const inside = new Map<Element, Paragraph[]>();
  for (const paragraph of paragraphs) {
    await pace();
    for (const box of boxesOf(paragraph.element)) {
      if (targets.get(box)?.size === 1) inside.set(box, [...(inside.get(box) ?? []), paragraph]);
    }
  }

  const listings = new Map<Element, Listing>();
  for (const { link, title, url } of links) {
    await pace();
    const isOwn = (box: Element) =>
      targets.get(box)?.size === 1 && lengthOf(inside.get(box) ?? []) <= LONGEST_CARD;
    const card = boxesOf(link).findLast(isOwn);
    if (!card || listings.has(card)) continue;
    const own = inside.get(card) ?? [];
    const prose = own.filter(({ element }) => !title.contains(element) && !link.contains(element));
    const longest = prose.sort((one, other) => other.text.length - one.text.length)[0];
    const snippet = sentencesOfSnippet(longest?.text ?? "").slice(0, MAX_SNIPPET_SENTENCES);
    listings.set(card, {
      key: [url, ...snippet].join("\n"),
      url,
      snippet,
      title,
      card,
      paragraphs: own,
    });
  }
  return [...listings.values()];
}

function titleLinks(): { link: Element; title: Element; url: string }[] {
  const here = new URL(location.href);
  return Array.from(document.querySelectorAll(HEADING)).flatMap((title) => {
    const link = title.closest("a[href]") ?? title.querySelector("a[href]");
    const href = link instanceof HTMLAnchorElement && URL.parse(link.href);
    const target = href && URL.parse(targetOf(href, here));
    if (!link || !target || !/^https?:$/.test(target.protocol)) return [];
    const isFurtherSearch = target.origin === here.origin && isSearch(target);
    return isFurtherSearch ? [] : [{ link, title, url: target.href }];
  });
}

/** The element, then its ancestors. */
function boxesOf(element: Element): Element[] {
  const boxes = [];
  for (let box: Element | null = element; box; box = box.parentElement) boxes.push(box);
  return boxes;
}

function lengthOf(paragraphs: readonly Paragraph[]): number {
  return paragraphs.reduce((sum, { text }) => sum + text.trim().length, 0);
}
