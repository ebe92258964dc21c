/** Pages as the server knows them: keyed ids, and a label that only a device can open. */

import * as v from "valibot";
import type { Address } from "../text/addresses";
import { tidy } from "../text/folding";
import { type Place, seal, unseal } from "./envelopes";
import type { Keyring } from "./keyring";
import { type Bytes, utf8 } from "./keys";

const PAGE_ID_BYTES = 16;
const SITE_ID_BYTES = 8;
const LONGEST_TITLE_IN_CODE_POINTS = 200;

const Content = v.tuple([v.string(), v.string()]);

export interface Label {
  readonly url: string;
  readonly title: string;
}

export function pageId(keyring: Keyring, address: Address): Promise<string> {
  return keyedId(keyring, `page:${address.page}`, PAGE_ID_BYTES);
}

export function siteId(keyring: Keyring, address: Address): Promise<string> {
  return keyedId(keyring, `site:${address.site}`, SITE_ID_BYTES);
}

export async function sealLabel(keyring: Keyring, address: Address, title: string): Promise<Bytes> {
  const shortened = [...tidy(title)].slice(0, LONGEST_TITLE_IN_CODE_POINTS).join("");
  const place = placeOf(keyring, await pageId(keyring, address));
  return seal(keyring.label, place, utf8(JSON.stringify([address.shown, shortened])));
}

export async function openLabel(keyring: Keyring, page: string, sealed: Bytes): Promise<Label> {
  const content = await unseal(keyring.label, placeOf(keyring, page), sealed);
  const [url, title] = v.parse(Content, JSON.parse(new TextDecoder().decode(content)));
  return { url, title };
}

async function keyedId(keyring: Keyring, name: string, length: number): Promise<string> {
  const key = await keyring.sketch.derive("ids");
  return (await key.sign(name)).slice(0, length).toHex();
}

function placeOf({ account }: Keyring, id: string): Place {
  return { account, kind: "label", id };
}
