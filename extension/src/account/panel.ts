/** The account, in whichever of its three states it is. */

import { signIn, signOut, signUp, unfinishedSignUp } from "../device/account";
import { loadSession, type Session } from "../device/session";
import { flush, waitingCount } from "../reading/outbox";
import { notifyAllTabs } from "../reading/tabs";
import { strings } from "../strings";
import { confirmed } from "../ui/dialog";
import { button, card, element, fill, hint } from "../ui/elements";
import type { LiveSettings } from "../ui/live-settings";
import { ProblemLine } from "../ui/problems";
import { codeForm } from "./code-form";
import { saveCodeCard } from "./save-code";

const text = strings.account.signedIn;

export class AccountPanel {
  readonly element = element("div", { className: "account" });
  readonly #live: LiveSettings;
  #shown: string | undefined;

  constructor(live: LiveSettings) {
    this.#live = live;
    live.watch(() => this.#draw());
  }

  /** Redraw only if the state has changed, so that a half-typed code survives a switch of tabs. */
  async #draw(): Promise<void> {
    const [session, pending] = [await loadSession(), await unfinishedSignUp()];
    const setupCode = pending?.accepted ? pending.setupCode : undefined;
    const state = session?.keyring.account ?? setupCode ?? "signed-out";
    if (state === this.#shown) return;
    this.#shown = state;

    const changed = () => this.#changed();
    if (session) {
      fill(this.element, signedInCard(session, changed));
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
    await this.#live.refresh();
    this.element.querySelector<HTMLElement>("h2[tabindex], input")?.focus();
  }
}

function signedInCard(session: Session, onDone: () => Promise<void>): HTMLElement {
  const problem = new ProblemLine();
  const leave = button(text.signOut, () =>
    problem.attempt(leave, async () => {
      await flush().catch(() => undefined);
      const unsent = await waitingCount();
      const question = {
        heading: text.signOutQuestion,
        warning: text.signOutWarning(unsent),
        action: text.signOut,
      };
      if (unsent > 0 && !(await confirmed(question))) return;
      await signOut();
      await onDone();
    }),
  );
  const server = element("p", {}, `${text.server} `, element("code", {}, session.server));
  return card(
    text.heading,
    element("div", { className: "row spread" }, server, leave),
    hint(text.next),
    problem.element,
  );
}
