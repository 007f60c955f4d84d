import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isInside } from "../../support/paths.ts";

/** The file or folder that the app was started with. Unpackaged, Electron is given the app's own folder first. */
export function pathIn(argv: string[], unpackaged: boolean): string | undefined {
  const given = argv.slice(1).filter((argument) => !argument.startsWith("-"))[unpackaged ? 1 : 0];
  // Linux file managers may pass an address.
  return given && (given.startsWith("file://") ? fileURLToPath(given) : resolve(given));
}

/** An export is suggested beside its original, but the original may be the store's own copy. */
export function outsideData(suggested: string, data: string, documents: string): string {
  return isInside(suggested, data) ? join(documents, basename(suggested)) : suggested;
}
