import { resolve } from "node:path";
import { beforeAll, vi } from "vitest";
import { addFonts } from "../../main/formats/pdf/fonts/install.ts";
import { packFor } from "../../main/formats/pdf/fonts/packs.ts";

/** Adds the real Japanese fonts, from the registry that the project was installed from, to a data folder that lasts. */
export function useJapaneseFonts() {
  beforeAll(async () => {
    vi.stubEnv("INTERLINE_HOME", resolve("node_modules/.cache/interline"));
    await addFonts(packFor("ja"));
  }, 600_000);
}
