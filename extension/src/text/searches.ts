/** The addresses of search engines: their lists, and the links by which they count clicks. */

const QUERY_NAMES = ["q", "query", "search", "search_query", "keyword", "keywords", "wd"];
// These send the query in a form, or under a name that other sites use for other things.
const SEARCH_PLACE =
  /^(?:[^/]+(?:\/[a-z]+)?\/search\/?(?:;.*)?|(?:html|lite)\.duckduckgo\.com\/.*)$/;
// Google has `q` or `url`, DuckDuckGo `uddg`, and Bing `u`, in base64 after "a1".
const TARGET_NAMES = ["url", "uddg", "u", "q"];
const YAHOO_TARGET = /\/RU=([^/]+)\/RK=/;
const WEB_ADDRESS = /^https?:\/\//;

export function isSearch(url: URL): boolean {
  return (
    QUERY_NAMES.some((name) => url.searchParams.get(name)) ||
    SEARCH_PLACE.test(url.hostname + url.pathname)
  );
}

/** Where a result's link leads in the end, as far as the link itself says. */
export function targetOf(link: URL, list: URL): string {
  const yahoo = new URLSearchParams(`u=${YAHOO_TARGET.exec(link.pathname)?.[1] ?? ""}`).get("u");
  const named = isSameOwner(link, list) ? TARGET_NAMES.map((n) => link.searchParams.get(n)) : [];
  const targets = [yahoo, ...named].map((value) => decoded(value ?? ""));
  return targets.find((target) => WEB_ADDRESS.test(target)) ?? link.href;
}

/** html.duckduckgo.com counts its clicks at duckduckgo.com. */
function isSameOwner(link: URL, list: URL): boolean {
  return `.${list.hostname}`.endsWith(`.${link.hostname.replace(/^www\./, "")}`);
}

function decoded(value: string): string {
  if (!/^a1(?:[\w-]{4})+(?:[\w-]{2,3})?$/.test(value)) return value;
  return new TextDecoder().decode(Uint8Array.fromBase64(value.slice(2), { alphabet: "base64url" }));
}
