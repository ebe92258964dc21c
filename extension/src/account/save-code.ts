/** The step of signing up at which the user takes charge of the setup code. */

import { discardSignUp, signIn } from "../device/account";
import { strings } from "../strings";
import { confirmed } from "../ui/dialog";
import { downloadText } from "../ui/downloads";
import { button, card, checkbox, element, hint } from "../ui/elements";
import { ProblemLine } from "../ui/problems";

const text = strings.account.saveCode;

export function saveCodeCard(setupCode: string, onDone: () => Promise<void>): HTMLElement {
  const problem = new ProblemLine();
  const note = element("span", { className: "hint", role: "status" });
  const copy = button(text.copy, () =>
    problem.attempt(copy, async () => {
      await navigator.clipboard.writeText(setupCode);
      note.textContent = text.copied;
    }),
  );
  const download = button(text.download, () =>
    downloadText("kidoku-setup-code.txt", `${setupCode}\n`),
  );

  const proceed = button(
    text.button,
    () => problem.attempt(proceed, () => signIn(setupCode).then(onDone)),
    "primary",
  );
  proceed.disabled = true;
  const saved = checkbox(text.confirm, {
    onchange: () => {
      proceed.disabled = !saved.input.checked;
    },
  });
  const question = {
    heading: text.discardQuestion,
    warning: text.discardWarning,
    action: text.discard,
  };
  const discard = button(
    text.discard,
    async () =>
      (await confirmed(question)) && problem.attempt(discard, () => discardSignUp().then(onDone)),
    "quiet",
  );

  return card(
    text.heading,
    hint(text.why),
    element("code", { className: "secret" }, setupCode),
    element("div", { className: "row" }, copy, download, note),
    saved.row,
    element("div", { className: "row spread" }, proceed, discard),
    problem.element,
  );
}
