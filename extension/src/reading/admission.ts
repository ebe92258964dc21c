/** Which pages may be recorded and checked, as far as the browser's own word decides it. */

import type { SkipReason } from "../protocol";
import { type Address, parseAddress } from "../text/addresses";
import { isPrivateHost } from "../text/hosts";

export type Admission =
  { readonly skipped: SkipReason } | { readonly skipped: null; readonly address: Address };

export function admit({ url = "", incognito }: { url?: string; incognito: boolean }): Admission {
  if (incognito) return { skipped: "private-window" };
  const address = /^https?:/.test(url) ? parseAddress(url) : undefined;
  if (!address) return { skipped: "unsupported" };
  if (isPrivateHost(new URL(url).hostname)) return { skipped: "private-host" };
  return { skipped: null, address };
}
