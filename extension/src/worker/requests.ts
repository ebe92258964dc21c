/** Answering content scripts. These four requests are all that the worker takes from anyone. */

import * as v from "valibot";
import type { Browser } from "wxt/browser";
import { loadSession } from "../device/session";
import { loadSettings } from "../device/settings";
import { type Answers, type Judgement, PageRequest, type Reply, type Terms } from "../protocol";
import { troubleOf, verdictsOf } from "../reading/checks";
import { enqueue, flush } from "../reading/outbox";
import { beginRecording, sealRecording } from "../reading/recordings";
import { isShaded, type Visit, visitIn, withVisit } from "../reading/visits";
import { showBadge } from "./badge";
import { sendSoon } from "./courier";
import { type Sender, senderOf } from "./senders";
import { setStylesheet } from "./stylesheet";

type Asked<Type> = Extract<PageRequest, { type: Type }>;
type Answer = Answers[keyof Answers];

export async function replyTo(
  message: unknown,
  from: Browser.runtime.MessageSender,
): Promise<Reply<Answer>> {
  const sender = senderOf(from);
  if (!sender || !v.is(PageRequest, message)) return { trouble: "fault" };
  try {
    return { answer: await answer(message, sender) };
  } catch (error) {
    return { trouble: troubleOf(error) };
  }
}

function answer(request: PageRequest, sender: Sender): Promise<Answer> {
  switch (request.type) {
    case "terms":
      return terms(request, sender);
    case "check":
      return check(request, sender);
    case "record":
      return record(request, sender).then(() => null);
    case "status":
      return showBadge(sender.tabId, request.status).then(() => null);
  }
}

async function terms(request: Asked<"terms">, sender: Sender): Promise<Terms> {
  const { admission } = sender;
  const granted = await withVisit(sender.tabId, async (earlier, save): Promise<Terms> => {
    if (!(await loadSession())) return { skipped: "signed-out" };
    if (admission.skipped) return admission;
    const isGoingOn = earlier?.id === request.visit;
    const visit = isGoingOn ? earlier : { id: request.visit, address: admission.address };
    await save(visit);
    const settings = await loadSettings();
    const dwellMs = 1000 * settings.dwellSeconds;
    return { skipped: null, dwellMs, shade: isShaded(visit, settings) };
  });
  const shade = !granted.skipped && granted.shade;
  if (shade !== request.styled) await setStylesheet(sender, shade);
  return granted;
}

async function check(request: Asked<"check">, sender: Sender): Promise<Judgement> {
  const { session, visit } = await entitled(request.visit, sender, await visitIn(sender.tabId));
  // What was read a moment ago in another tab has to count. If it cannot be sent, check anyway.
  await flush().catch(() => undefined);
  const judgement = await verdictsOf(session, request.sentences, visit.recorded);
  // The visit's first recording may have overtaken a slow check, which then did not leave it out.
  const isOvertaken = !visit.recorded && (await visitIn(sender.tabId))?.recorded;
  return isOvertaken ? check(request, sender) : judgement;
}

async function record(request: Asked<"record">, sender: Sender): Promise<void> {
  await withVisit(sender.tabId, async (stored, save) => {
    const { session, visit } = await entitled(request.visit, sender, stored);
    const recorded =
      visit.recorded ?? (await beginRecording(session, visit.address, request.title));
    if (!visit.recorded) await save({ ...visit, recorded });
    await enqueue(session, await sealRecording(session, recorded, request.sentences));
  });
  await sendSoon();
}

/** Only the visit that was given terms, on a page that is still admitted, may record or check. */
async function entitled(id: string, sender: Sender, visit: Visit | undefined) {
  const session = await loadSession();
  if (!session || sender.admission.skipped || visit?.id !== id) {
    throw new Error("The sender has no visit under way.");
  }
  return { session, visit };
}
