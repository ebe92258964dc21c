/** Sites as a uBlacklist ruleset: one match pattern a line. */

import ipaddr from "ipaddr.js";

/** "*." covers a domain and its subdomains, as hiding does here. An IP address has none. */
export function rulesetOf(sites: readonly string[]): string {
  const hostOf = (site: string) =>
    ipaddr.isValid(site) || site.startsWith("[") ? site : `*.${site}`;
  return [...new Set(sites)]
    .sort()
    .map((site) => `*://${hostOf(site)}/*\n`)
    .join("");
}
