/** Hiding a site in search results. A hidden domain hides its subdomains too. */

import { type Settings, setSiteHidden } from "../device/settings";
import { isWithin } from "../text/sensitive-sites";

type Hidden = Pick<Settings, "hiddenSites">;

export function isHidden(site: string, { hiddenSites }: Hidden): boolean {
  return hiddenSites.some((domain) => isWithin(site, domain));
}

/** To show a site again, every rule that covers it has to go. */
export async function setHidden(site: string, hidden: boolean, settings: Hidden): Promise<void> {
  const rules = hidden ? [site] : settings.hiddenSites.filter((domain) => isWithin(site, domain));
  await Promise.all(rules.map((domain) => setSiteHidden(domain, hidden)));
}
