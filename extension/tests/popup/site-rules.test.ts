import { expect, test } from "vitest";
import { loadSettings } from "../../src/device/settings";
import { standingOf } from "../../src/popup/site-rules";

const defaults = await loadSettings();

test.each([
  ["news.example/", {}, "on", null],
  ["news.example/", { paused: true }, "on", null],
  ["news.example/", { blockedSites: ["news.example"] }, "off", null],
  ["a.news.example/", { blockedSites: ["news.example"] }, "off", "on"],
  ["news.example/", { blockedSites: ["news.example"], allowListOnly: true }, "off", "on"],
  ["social.example/messages", { blockedSites: ["social.example"] }, "off", null],
  ["news.example/", { allowListOnly: true }, "allowable", "on"],
  ["mail.news.example/", { allowedSites: ["news.example"] }, "allowable", "on"],
  ["social.example/messages", { allowListOnly: true }, "allowable", "on"],
])("%s with %j is %s, and the rule %j turns it on", (page, chosen, state, ruleForOn) => {
  const tab = { url: `https://${page}`, incognito: false };
  expect(standingOf(tab, { ...defaults, ...chosen })).toMatchObject({ state, ruleForOn });
});

test("to allow private messages is a rule of its own", () => {
  const tab = { url: "https://www.social.example/messages/4", incognito: false };
  expect(standingOf(tab, defaults)?.toAllow).toBe("social.example/messages");
});

test.each(["about:blank", "http://wiki.internal/"])("no rule is offered for %s", (url) => {
  expect(standingOf({ url, incognito: false }, defaults)).toBeUndefined();
});
