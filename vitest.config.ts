import { defineConfig } from "vitest/config";

/** These start whole clusters or browsers, and would starve each other. */
const HEAVY = ["integration", "browser", "containers"].map((folder) => `test/${folder}/**/*.test.ts`);

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    setupFiles: "test/support/clean-up.ts",
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], exclude: HEAVY } },
      {
        extends: true,
        test: {
          name: "processes",
          include: HEAVY,
          globalSetup: "test/support/build.ts",
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
