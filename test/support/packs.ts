import { resolve } from "node:path";
import { beforeAll, vi } from "vitest";
import { addPack } from "../../main/support/packs/install.ts";

/** Adds a real pack, from the registry that the project was installed from, to a data folder that lasts. */
export function usePack(pack) {
  beforeAll(async () => {
    vi.stubEnv("INTERLINE_HOME", resolve("node_modules/.cache/interline"));
    await addPack(pack);
  }, 600_000);
}
