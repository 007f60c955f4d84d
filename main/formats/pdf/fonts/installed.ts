import { closeSync, globSync, openSync, readSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { once } from "../../../support/lists.ts";
import { type FontFacts, factsOf, kinOf } from "./sfnt.ts";

export interface InstalledFont extends FontFacts {
  path: string;
  /** Its place in a collection. */
  index: number;
}

function fontFolders(): string[] {
  const { WINDIR = "C:\\Windows", LOCALAPPDATA = "", XDG_DATA_HOME = join(homedir(), ".local", "share") } = process.env;
  if (process.platform === "win32") return [join(WINDIR, "Fonts"), join(LOCALAPPDATA, "Microsoft", "Windows", "Fonts")];
  if (process.platform === "darwin")
    return ["/System/Library/Fonts", "/Library/Fonts", join(homedir(), "Library", "Fonts")];
  return ["/usr/share/fonts", "/usr/local/share/fonts", join(XDG_DATA_HOME, "fonts"), join(homedir(), ".fonts")];
}

function fontsIn(path: string): InstalledFont[] {
  let file: number | undefined;
  const facts = factsOf((offset, length) => {
    file ??= openSync(path, "r");
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
  });
  if (file !== undefined) closeSync(file);
  return facts.map((one, index) => ({ ...one, path, index }));
}

const byKin = once(() => {
  const paths = fontFolders().flatMap((cwd) =>
    globSync("**/*.{ttf,otf,ttc,TTF,OTF,TTC}", { cwd }).map((name) => join(cwd, name)),
  );
  const usable = paths
    .sort()
    .flatMap(fontsIn)
    .filter(({ mayEmbed, isComplete, name }) => mayEmbed && isComplete && name);
  return Map.groupBy(usable, ({ name }) => kinOf(name));
});

/** The cuts of a typeface that this machine has, and that may be embedded. */
export const installedCuts = (kin: string): InstalledFont[] => byKin().get(kin) ?? [];
