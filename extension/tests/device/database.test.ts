import { expect, test } from "vitest";
import { database, FORMAT, ONLY } from "../../src/device/database";
import { changeSettings, loadSettings } from "../../src/device/settings";

test("a record from a newer release is neither misread nor overwritten", async () => {
  const newer = { ...(await loadSettings()), version: FORMAT + 1 };
  await (await database()).put("settings", newer, ONLY);

  await expect(loadSettings()).rejects.toMatchObject({ code: "unknown_format" });
  await expect(changeSettings(() => ({ dwellSeconds: 5 }))).rejects.toThrow();
  expect(await (await database()).get("settings", ONLY)).toEqual(newer);
});
