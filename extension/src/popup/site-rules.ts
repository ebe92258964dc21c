/** Which rule to write so that a site is on or off, given that the narrowest rule wins. */

import type { Settings } from "../device/settings";
import { admit } from "../reading/admission";
import { privateAreaOf } from "../text/sensitive-sites";

type Page = Parameters<typeof admit>[0];

export interface Standing {
  readonly site: string;
  /** "allowable" is skipped by default, until the user allows it. */
  readonly state: "on" | "off" | "allowable";
  /** What to allow: the site, or just its private messages. */
  readonly toAllow: string;
  /** The rule that turns it on. Null, where that is enough, lifts no protection by accident. */
  readonly ruleForOn: "on" | null;
}

/** Undefined for a page that belongs to no site that Kidoku would ever read. */
export function standingOf(page: Page, actual: Settings): Standing | undefined {
  const settings = { ...actual, paused: false };
  const { skipped, address } = admit(page, settings);
  if (!address) return undefined;
  const { site } = address;
  const names = { site, toAllow: privateAreaOf(address) ?? site };
  if (skipped === null) return { ...names, state: "on", ruleForOn: null };
  if (skipped !== "site-off") return { ...names, state: "allowable", ruleForOn: "on" };

  const blockedSites = settings.blockedSites.filter((one) => one !== site);
  const remaining = admit(page, { ...settings, blockedSites }).skipped;
  const needsRule = remaining === "site-off" || remaining === "not-allowed";
  return { ...names, state: "off", ruleForOn: needsRule ? "on" : null };
}
