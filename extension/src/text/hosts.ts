/** Telling this computer and private networks from the public web, by name alone. */

import ipaddr from "ipaddr.js";

// Reserved for private use, withheld from the public root, or handed out by routers and VPNs.
const PRIVATE_SUFFIXES = [
  "corp",
  "fritz.box",
  "home",
  "home.arpa",
  "internal",
  "intra",
  "intranet",
  "lan",
  "local",
  "localdomain",
  "private",
  "ts.net",
];

export function isLoopback(hostname: string): boolean {
  return hostname === "localhost" || rangeOf(hostname) === "loopback";
}

/** Whether a URL's `hostname` belongs to a private network. Loopback does not. */
export function isPrivateHost(hostname: string): boolean {
  const name = hostname.replace(/\.$/, "");
  if (isLoopback(name)) return false;
  const range = rangeOf(name);
  if (range) return range !== "unicast";
  return !name.includes(".") || PRIVATE_SUFFIXES.some((end) => `.${name}`.endsWith(`.${end}`));
}

function rangeOf(hostname: string): string | undefined {
  const literal = hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(literal) ? ipaddr.process(literal).range() : undefined;
}
