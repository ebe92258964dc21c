/** The form that takes an invite or a setup code, and shows which server the code points to. */

import { type CodeKind, parseCode, prefixOf } from "../sealing/codes";
import { strings } from "../strings";
import { element, hint } from "../ui/elements";
import { ProblemLine } from "../ui/problems";

export interface CodeForm {
  readonly kind: CodeKind;
  readonly submit: (typed: string) => Promise<void>;
  /** A code from an attempt that was not finished. */
  readonly unfinished?: string;
}

export function codeForm({ kind, submit, unfinished = "" }: CodeForm): HTMLElement {
  const text = kind === "setup" ? strings.account.signIn : strings.account.signUp;
  const problem = new ProblemLine();
  const destination = element("p", { className: "hint destination", role: "status" });
  const field = element("input", {
    id: kind,
    value: unfinished,
    placeholder: `${prefixOf(kind)}…`,
    // Neither the browser's form history nor a spelling service may see a code.
    autocomplete: "off",
    spellcheck: false,
  });
  const send = element("button", { className: "primary" }, text.button);

  const showDestination = async () => {
    const code = await parseCode(kind, field.value).catch(() => undefined);
    destination.textContent = code ? strings.account.pointsTo(code.server) : "";
  };
  field.oninput = () => {
    problem.show("");
    void showDestination();
  };
  if (unfinished) void showDestination();

  const onsubmit = (event: SubmitEvent) => {
    event.preventDefault();
    void problem.attempt(send, () => submit(field.value));
  };
  return element(
    "form",
    { className: "card", onsubmit },
    element("h2", {}, text.heading),
    hint(unfinished ? strings.account.signUp.unfinished : text.hint),
    element("label", { htmlFor: kind }, text.field),
    element("div", { className: "row" }, field, send),
    destination,
    problem.element,
  );
}
