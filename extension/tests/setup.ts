import "fake-indexeddb/auto";
import * as fc from "fast-check";
import { vi } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";

vi.stubGlobal("chrome", fakeBrowser);

// A fixed seed makes a failure repeat on every machine.
fc.configureGlobal({ seed: 20_100_301, numRuns: 300 });
