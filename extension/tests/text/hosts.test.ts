import { expect, test } from "vitest";
import { isPrivateHost } from "../../src/text/hosts";

const hostnameOf = (host: string) => new URL(`http://${host}/`).hostname;

test.each([
  "10.1.2.3",
  "172.16.0.1",
  "192.168.1.1",
  "0xc0.0xa8.1.1",
  "169.254.1.1",
  "100.64.0.1",
  "0.0.0.0",
  "[fd12::1]",
  "[fe80::1]",
  "[::ffff:10.0.0.1]",
  "wiki",
  "wiki.",
  "printer.local",
  "Wiki.Corp.INTERNAL.",
  "nas.lan",
  "router.home.arpa",
  "fritz.box",
])("%s is private", (host) => {
  expect(isPrivateHost(hostnameOf(host))).toBe(true);
});

test.each([
  "localhost",
  "app.localhost",
  "127.0.0.1",
  "127.8.8.8",
  "[::1]",
  "172.32.0.1",
  "[2a00::1]",
  "news.example",
  "a.test",
  "local.example.com",
  "example.milan",
  "10.0.0.1.example.com",
])("%s is not private", (host) => {
  expect(isPrivateHost(hostnameOf(host))).toBe(false);
});
