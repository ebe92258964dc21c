/** Which pages may be recorded and checked, as far as the browser's word and the settings decide. */

import type { Settings } from "../device/settings";
import type { SkipReason } from "../protocol";
import { type Address, parseAddress } from "../text/addresses";
import { isPrivateHost } from "../text/hosts";
import { isSensitivePath, isWithin, sensitiveDomainOf } from "../text/sensitive-sites";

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
  const { hostname, pathname } = new URL(url);
  if (isPrivateHost(hostname)) return { skipped: "private-host" };
  if (settings.paused) return { skipped: "paused", address };
  return { skipped: reasonToSkip(address.site, pathname, settings), address };
}

/** The narrowest rule wins: to allow google.com is not to allow mail.google.com. */
function reasonToSkip(site: string, path: string, settings: Settings): SkipReason | null {
  const reach = (domains: readonly string[]) =>
    Math.max(0, ...domains.filter((domain) => isWithin(site, domain)).map(({ length }) => length));
  const allowed = reach(settings.allowedSites);
  if (reach(settings.blockedSites) > allowed) return "site-off";
  if ((sensitiveDomainOf(site)?.length ?? 0) > allowed) return "sensitive";
  // Putting a social site on the allow-list is no wish to have its private messages read.
  const isMeant = allowed > 0 && (!settings.allowListOnly || sensitiveDomainOf(site));
  if (isSensitivePath(path) && !isMeant) return "sensitive";
  return settings.allowListOnly && allowed === 0 ? "not-allowed" : null;
}
