/** The user's choices for this browser. */

import { database, FORMAT, known, ONLY, type StoredSettings } from "./database";

export type Settings = Omit<StoredSettings, "version">;

// Below the least, a glance while scrolling would count. Above the most, hardly anything would.
export const DWELL_SECONDS = { least: 0.5, most: 30, step: 0.5 };

const DEFAULTS: Settings = { dwellSeconds: 2, shadeEverywhere: false, shadedSites: [] };

export async function loadSettings(): Promise<Settings> {
  return known(await (await database()).get("settings", ONLY)) ?? DEFAULTS;
}

export async function changeSettings(edit: (now: Settings) => Partial<Settings>): Promise<void> {
  const change = (await database()).transaction("settings", "readwrite");
  const now = known(await change.store.get(ONLY)) ?? DEFAULTS;
  await change.store.put({ ...now, ...edit(now), version: FORMAT }, ONLY);
  await change.done;
}

export function setSiteShaded(site: string, shaded: boolean): Promise<void> {
  return changeSettings(({ shadedSites }) => {
    const others = shadedSites.filter((other) => other !== site);
    return { shadedSites: shaded ? [...others, site].sort() : others };
  });
}

export function allowsShading(settings: Settings, site: string): boolean {
  return settings.shadeEverywhere || settings.shadedSites.includes(site);
}
