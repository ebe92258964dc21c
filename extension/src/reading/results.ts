/** Which of a list's search results were read already. None of them is fetched. */

import * as api from "../api/client";
import type { Session } from "../device/session";
import type { Settings } from "../device/settings";
import type { Flag, Result } from "../protocol";
import { pageId } from "../sealing/labels";
import { parseAddress } from "../text/addresses";
import { isWithin } from "../text/sensitive-sites";
import { check, windowStart } from "./checks";
import { flush } from "./outbox";
import type { Visit } from "./visits";

export async function flagsOf(
  session: Session,
  results: readonly Result[],
  settings: Settings,
  visit: Visit,
): Promise<Flag[]> {
  const addresses = results.map(({ url }) => parseAddress(url));
  const known = addresses.filter((address) => address !== undefined);
  const pages = await Promise.all(known.map((address) => pageId(session.keyring, address)));
  const snippets = results.map(({ snippet }) => snippet).filter(({ length }) => length > 0);

  // The result that the user has just come back from has to count.
  await flush().catch(() => undefined);
  const [since, byBlock] = [windowStart(settings), { ...settings, unit: "block" as const }];
  const looked = pages.length > 0 ? await api.lookUp(session, { pages, since }) : null;
  const checked = snippets.length > 0 ? await check(session, snippets, byBlock, visit) : null;

  return results.map(({ snippet }, at) => {
    const address = addresses[at];
    if (address && settings.hiddenSites.some((site) => isWithin(address.site, site)))
      return "hidden";
    if (address && looked?.read[known.indexOf(address)]) return "address";
    const finding = checked?.findings[snippets.indexOf(snippet)]?.[0];
    return finding?.verdict.state === "read" ? "snippet" : null;
  });
}
