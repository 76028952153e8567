import { defineConfig } from "vitest/config";

export default defineConfig({
  define: { WORKER: '""' },
  test: {
    environment: "jsdom",
    // A small quota, in characters, lets a test fill the storage.
    environmentOptions: { jsdom: { storageQuota: 100_000 } },
    setupFiles: ["tests/setup.ts"],
    // Each test imports the page's modules afresh, which is slow on a busy machine.
    testTimeout: 60_000,
  },
});
