import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  build: {
    lib: {
      entry: "benchmarks/painting.ts",
      name: "painting",
      formats: ["iife"],
      fileName: "painting",
    },
  },
});
