import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  build: {
    lib: {
      entry: "tests/page/scanning.ts",
      name: "scanning",
      formats: ["iife"],
      fileName: "scanning",
    },
  },
});
