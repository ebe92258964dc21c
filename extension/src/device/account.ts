/** Signing up, in and out. */

import { browser } from "wxt/browser";
import * as api from "../api/client";
import { hasCode } from "../errors";
import { parseCode, spellCode } from "../sealing/codes";
import { Keyring, loginSecret } from "../sealing/keyring";
import { Key, randomId } from "../sealing/keys";
import { database, FORMAT, known, ONLY, type StoredSignUp } from "./database";
import { loadSession } from "./session";
import { beginSession, endSession } from "./sync";

/** A sign-up whose setup code the user has not yet confirmed as saved. */
export async function unfinishedSignUp(): Promise<StoredSignUp | undefined> {
  return known(await (await database()).get("signUp", ONLY));
}

export async function discardSignUp(): Promise<void> {
  await (await database()).delete("signUp", ONLY);
}

/**
 * Create an account. Its keys are on disk before the request leaves, so after a lost answer or a
 * closed tab the same invite repeats the same request, which the server accepts again.
 */
export function signUp(typedInvite: string): Promise<void> {
  return navigator.locks.request("sign-up", async () => {
    const invite = await parseCode("invite", typedInvite);
    const spelled = await spellCode(invite);
    const earlier = await unfinishedSignUp();
    const draft = earlier?.invite === spelled ? earlier : await newAccount(spelled, invite.server);
    await saveSignUp(draft);

    const accountKey = (await parseCode("setup", draft.setupCode)).secret;
    try {
      await api.signUp(invite.server, {
        invite: invite.secret.reveal().toBase64(),
        account: draft.account,
        login_secret: (await loginSecret(accountKey)).reveal().toBase64(),
        keyring: draft.wrappedKeyring.toBase64(),
        commitment: draft.commitment.toBase64(),
      });
    } catch (error) {
      if (hasCode(error, "unauthorized") && !draft.accepted) await discardSignUp();
      throw error;
    }
    await saveSignUp({ ...draft, accepted: true });
  });
}

/** Trade a setup code for this device's own token and the keyring, and forget the code. */
export async function signIn(typedSetupCode: string): Promise<void> {
  const { server, secret } = await parseCode("setup", typedSetupCode);
  const login = (await loginSecret(secret)).reveal().toBase64();
  const answer = await api.signIn(server, { login_secret: login, device: randomId() });
  const keyring = await Keyring.unwrap(answer.account, secret, answer.keyring);
  const credentials = { server, token: answer.token, keyring };
  await beginSession({ ...credentials, ...(await api.sequence(credentials)) });
}

export async function signOut(): Promise<void> {
  const session = await loadSession();
  await endSession();
  // It holds the addresses of open tabs.
  await browser.storage.session.clear();
  // Signing out has to work offline. The token's only copy is gone, whatever the server hears.
  if (session) api.signOut(session).catch(() => undefined);
}

async function newAccount(invite: string, server: string): Promise<StoredSignUp> {
  const [accountKey, keyring] = [Key.random(), Keyring.random()];
  return {
    version: FORMAT,
    invite,
    setupCode: await spellCode({ kind: "setup", server, secret: accountKey }),
    account: keyring.account,
    wrappedKeyring: await keyring.wrap(accountKey),
    commitment: await keyring.commitment(),
    accepted: false,
  };
}

async function saveSignUp(signUp: StoredSignUp): Promise<void> {
  const change = (await database()).transaction("signUp", "readwrite", { durability: "strict" });
  await change.store.put(signUp, ONLY);
  await change.done;
}
