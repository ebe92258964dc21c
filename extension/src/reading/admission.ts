/** Which pages may be recorded and checked, as far as the browser's word and the settings decide. */

import type { Settings } from "../device/settings";
import type { SkipReason } from "../protocol";
import { type Address, parseAddress } from "../text/addresses";
import { isPrivateHost } from "../text/hosts";
import { isWithin, privateAreaOf, sensitiveDomainOf } from "../text/sensitive-sites";

export type Admission =
  | { readonly skipped: SkipReason; readonly address?: Address }
  | { readonly skipped: null; readonly address: Address };

/** `address` is there whenever the user's own choice could change the answer. */
export function admit(
  { url = "", incognito }: { url?: string; incognito: boolean },
  settings: Settings,
): Admission {
  if (incognito) return { skipped: "private-window" };
  const address = /^https?:/.test(url) ? parseAddress(url) : undefined;
  if (!address) return { skipped: "unsupported" };
  if (isPrivateHost(new URL(url).hostname)) return { skipped: "private-host" };
  if (settings.paused) return { skipped: "paused", address };
  return { skipped: reasonToSkip(address, settings), address };
}

/** The narrowest rule wins: to allow google.com is not to allow mail.google.com. */
function reasonToSkip(address: Address, settings: Settings): SkipReason | null {
  const { site } = address;
  const reach = (domains: readonly string[]) =>
    Math.max(0, ...domains.filter((domain) => isWithin(site, domain)).map(({ length }) => length));
  const allowed = reach(settings.allowedSites);
  if (reach(settings.blockedSites) > allowed) return "site-off";
  if ((sensitiveDomainOf(site)?.length ?? 0) > allowed) return "sensitive";
  const area = privateAreaOf(address);
  if (area) return settings.allowedSites.includes(area) ? null : "sensitive";
  return settings.allowListOnly && allowed === 0 ? "not-allowed" : null;
}
