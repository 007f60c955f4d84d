import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import envPaths from "env-paths";

function packageAbove(folder: string): string {
  return existsSync(join(folder, "package.json")) ? folder : packageAbove(dirname(folder));
}

/** In the desktop app, what engines and threads load lies beside the archive, as real files. */
const root = packageAbove(import.meta.dirname).replace(/\.asar$/, ".asar.unpacked");

export const EMBEDDED_MODEL = join(root, "models", "embedded");

/** A file of the build, found alike from the source and from the build itself. */
export function builtFile(...path: string[]): string {
  return join(root, "dist", ...path);
}

/** A file of one of the packages that `build/copy-packages.js` takes parts of. */
export const packageFile = (path: string): string => builtFile("packages", path);

export function dataFolder(): string {
  return process.env.INTERLINE_HOME || envPaths("interline", { suffix: "" }).data;
}
