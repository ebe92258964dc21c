/** When two addresses name the same page. Follows chalicelib/text/addresses.py. */

import { tidy } from "./folding";

const MAX_ADDRESS_BYTES = 4096;

const TRACKING = /^(?:utm_[a-z]+|fbclid|gclid|msclkid|mc_eid|igshid)(?:=|$)/;

export interface Address {
  /** As it was given, but for a user name and password. */
  readonly shown: string;
  readonly page: string;
  readonly site: string;
}

/** Undefined for what is not a full address, or is too long to keep. */
export function parseAddress(url: string): Address | undefined {
  const parsed = URL.parse(url);
  if (!parsed) return undefined;
  let shown = url;
  if (parsed.username || parsed.password || tidy(url) !== url) {
    parsed.username = parsed.password = "";
    shown = parsed.href;
  }
  if (new TextEncoder().encode(shown).length > MAX_ADDRESS_BYTES) return undefined;
  // "#/inbox" and "#!/inbox" are routes of a single-page app. Other fragments are places on a page.
  if (!/^#[/!]/.test(parsed.hash)) parsed.hash = "";
  const pairs = parsed.search.slice(1).split("&");
  const kept = pairs.filter((pair) => !TRACKING.test(pair)).join("&");
  parsed.search = kept && `?${kept}`;
  return { shown, page: parsed.href, site: parsed.hostname.replace(/^www\./, "") };
}
