import vectors from "../../tests/vectors/scheme-1.json";
import { Keyring } from "../src/sealing/keyring";
import { Key } from "../src/sealing/keys";

export { vectors };

export const keyring = new Keyring(vectors.account, Uint8Array.fromHex(vectors.keyring));
export const accountKey = new Key(Uint8Array.fromHex(vectors.accountKey));
