/** When the outbox is sent: promptly, in batches, and again until the server has it. */

import { browser } from "wxt/browser";
import { flush, waitingCount } from "../reading/outbox";

const ALARM = "outbox";
// Each request is a transaction on the server, so a slow scroll is gathered into one a second.
const GAP_MS = 1_000;
// Timers see a short outage through. They die with the worker, and the alarm then takes over.
const RETRY_DELAYS_MS = [1_000, 2_000, 3_000, 5_000, 8_000, 13_000, 21_000];
const ALARM_PERIOD_MINUTES = 1;

let timer: ReturnType<typeof setTimeout> | undefined;
let lastAttempt = Number.NEGATIVE_INFINITY;
let failures = 0;

export async function sendSoon(): Promise<void> {
  sendAfter(lastAttempt + GAP_MS - performance.now());
  await browser.alarms.create(ALARM, { periodInMinutes: ALARM_PERIOD_MINUTES });
}

/** Send what an earlier worker left behind, and stop the alarm if there is nothing. */
export async function resumeSending(): Promise<void> {
  if ((await waitingCount()) > 0) await sendSoon();
  else await browser.alarms.clear(ALARM);
}

function sendAfter(delayMs: number): void {
  clearTimeout(timer);
  timer = setTimeout(attempt, Math.max(0, delayMs));
}

async function attempt(): Promise<void> {
  lastAttempt = performance.now();
  try {
    await flush();
    failures = 0;
    await resumeSending();
  } catch {
    const delayMs = RETRY_DELAYS_MS[failures++];
    if (delayMs !== undefined) sendAfter(delayMs);
  }
}
