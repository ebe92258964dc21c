import { expect, test } from "vitest";
import { loadSettings, type Settings } from "../../src/device/settings";
import { admit } from "../../src/reading/admission";

const ONLY = { allowListOnly: true };

test.each<[string, Partial<Settings>, string | null]>([
  ["news.example", {}, null],
  ["news.example", { paused: true }, "paused"],
  ["mail.google.com", {}, "sensitive"],
  ["webmail.provider.example", {}, "sensitive"],
  ["direct.somebank.co.jp", {}, "sensitive"],
  ["first.bank", {}, "sensitive"],
  ["team.slack.com", {}, "sensitive"],
  ["social.example/messages/42", {}, "sensitive"],
  ["dailymail.example/directions", {}, null],
  ["bankside.example", {}, null],
  ["notslack.com", {}, null],
  ["worldbank.org", { allowedSites: ["worldbank.org"] }, null],
  ["data.worldbank.org", { allowedSites: ["worldbank.org"] }, null],
  ["mail.google.com", { allowedSites: ["google.com"] }, "sensitive"],
  ["blog.news.example", { blockedSites: ["news.example"] }, "site-off"],
  ["goodnews.example", { blockedSites: ["news.example"] }, null],
  ["a.news.example", { blockedSites: ["news.example"], allowedSites: ["a.news.example"] }, null],
  ["news.example", ONLY, "not-allowed"],
  ["www.news.example", { ...ONLY, allowedSites: ["news.example"] }, null],
  ["social.example/messages", { ...ONLY, allowedSites: ["social.example"] }, "sensitive"],
  ["social.example/messages", { allowedSites: ["social.example"] }, "sensitive"],
  ["social.example/messages/4", { allowedSites: ["social.example/messages"] }, null],
  ["mail.post.example/inbox", { allowedSites: ["mail.post.example"] }, null],
  ["wiki.internal", { allowedSites: ["wiki.internal"] }, "private-host"],
])("%s with %j is skipped as %s", async (address, chosen, skipped) => {
  const settings = { ...(await loadSettings()), ...chosen };
  expect(admit({ url: `https://${address}`, incognito: false }, settings).skipped).toBe(skipped);
});
