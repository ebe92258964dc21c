/** Which rule to write so that a site is on or off, given that the narrowest rule wins. */

import type { Settings } from "../device/settings";
import { admit } from "../reading/admission";

type Page = Parameters<typeof admit>[0];

export interface Standing {
  readonly site: string;
  /** "allowable" is skipped by default, until the user allows it. No rule can help "barred". */
  readonly state: "on" | "off" | "allowable" | "barred";
  /** The rule that turns it on. Null, where that is enough, lifts no protection by accident. */
  readonly ruleForOn: "on" | null;
}

/** Undefined for a page that belongs to no site that Kidoku would ever read. */
export function standingOf(page: Page, actual: Settings): Standing | undefined {
  const settings = { ...actual, paused: false };
  const { skipped, address } = admit(page, settings);
  if (!address) return undefined;
  const { site } = address;
  const unblocked = {
    ...settings,
    blockedSites: settings.blockedSites.filter((one) => one !== site),
  };
  const allowed = { ...unblocked, allowedSites: [...settings.allowedSites, site] };

  if (skipped === null) return { site, state: "on", ruleForOn: null };
  if (skipped === "site-off") {
    const remaining = admit(page, unblocked).skipped;
    const needsRule = remaining === "site-off" || remaining === "not-allowed";
    return { site, state: "off", ruleForOn: needsRule ? "on" : null };
  }
  return { site, state: admit(page, allowed).skipped ? "barred" : "allowable", ruleForOn: "on" };
}
