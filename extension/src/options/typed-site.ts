/** From what a person types or pastes to the name under which a site's rules are kept. */

import { parseAddress } from "../text/addresses";
import { isPrivateHost } from "../text/hosts";

export type TypedSite =
  { readonly site: string } | { readonly refusal: "empty" | "not-web" | "malformed" | "private" };

// In "example.com:8080" the colon begins a port, and ends no scheme.
const SCHEME = /^[a-z][a-z0-9+.-]*:(?![0-9]+(?:[/?#]|$))/i;
// Browsers parse far more than any site can be called. The limits are those of DNS.
const HOST = /^(?=.{1,253}$)(?:\[[0-9a-f:]+\]|[\w-]{1,63}(?:\.[\w-]{1,63})*)$/;

export function parseTypedSite(typed: string): TypedSite {
  // "*://*.example.com/*" and "*.example.com" are how other tools name a site.
  const bare = typed.trim().replace(/^(?:\*:\/\/)?(?:\*\.)?/, "");
  if (!typed.trim()) return { refusal: "empty" };
  const hasScheme = SCHEME.test(bare);
  if (hasScheme && !/^https?:/i.test(bare)) return { refusal: "not-web" };

  const url = URL.parse(hasScheme ? bare : `https://${bare}`);
  // Without a scheme, a name before "@" makes it a mail address.
  if (!url || (url.username && !hasScheme)) return { refusal: "malformed" };
  const site = parseAddress(url.origin)?.site.replace(/\.$/, "") ?? "";
  // A lone number would pass for an IP address.
  if (!HOST.test(site) || /^[0-9]+$/.test(bare)) return { refusal: "malformed" };
  return isPrivateHost(site) ? { refusal: "private" } : { site };
}
