/** The account's part of the options page, in whichever of its three states it is. */

import { signIn, signOut, signUp, unfinishedSignUp } from "../device/account";
import { loadSession, type Session } from "../device/session";
import { flush, waitingCount } from "../reading/outbox";
import { notifyAllTabs } from "../reading/tabs";
import { strings } from "../strings";
import { button, element, fill, hint } from "../ui/elements";
import { ProblemLine } from "../ui/problems";
import { codeForm } from "./code-form";
import { saveCodeCard } from "./save-code";

const text = strings.options.account;

export class AccountPanel {
  readonly element = element("div", { className: "stack" });
  #shown: string | undefined;

  /** Redraw only if the state has changed, so that a half-typed code survives a switch of tabs. */
  async refresh(): Promise<void> {
    const [session, pending] = [await loadSession(), await unfinishedSignUp()];
    const setupCode = pending?.accepted ? pending.setupCode : undefined;
    const state = session?.keyring.account ?? setupCode ?? "signed-out";
    if (state === this.#shown) return;
    this.#shown = state;

    const changed = () => this.#changed();
    if (session) {
      fill(this.element, await signedInCard(session, changed));
    } else if (setupCode) {
      fill(this.element, saveCodeCard(setupCode, changed));
    } else {
      fill(
        this.element,
        codeForm({ kind: "setup", submit: (code) => signIn(code).then(changed) }),
        codeForm({
          kind: "invite",
          submit: (code) => signUp(code).then(changed),
          unfinished: pending?.invite,
        }),
      );
    }
  }

  async #changed(): Promise<void> {
    await notifyAllTabs("account-changed");
    await this.refresh();
    this.element.querySelector<HTMLElement>("h2[tabindex], input")?.focus();
  }
}

async function signedInCard(session: Session, onDone: () => Promise<void>): Promise<HTMLElement> {
  const problem = new ProblemLine();
  const leave = button(text.signOut, () =>
    problem.attempt(leave, async () => {
      await flush().catch(() => undefined);
      const unsent = await waitingCount();
      if (unsent > 0 && !confirm(text.signOutWarning(unsent))) return;
      await signOut();
      await onDone();
    }),
  );
  const server = element("p", {}, `${text.server} `, element("code", {}, session.server));
  return element(
    "section",
    { className: "card" },
    element("h2", { tabIndex: -1 }, text.heading),
    element("div", { className: "row spread" }, server, leave),
    hint(text.next),
    problem.element,
  );
}
