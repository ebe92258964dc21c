import "fake-indexeddb/auto";
import * as fc from "fast-check";

// A fixed seed makes a failure repeat on every machine.
fc.configureGlobal({ seed: 20_100_301, numRuns: 300 });
