import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    reporters: ["default", ...(process.env.CI ? ["./test/support/no-skips.ts"] : [])],
    testTimeout: 240_000,
    hookTimeout: 240_000,
    // The engine uses every core by itself.
    fileParallelism: false,
    env: { ORT_DISABLE_TELEMETRY: "1", INTERLINE_HOME: join(tmpdir(), "interline-tests") },
  },
});
