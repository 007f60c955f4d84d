import { execFile } from "node:child_process";
import { mkdir, mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import pLimit from "p-limit";
import which from "which";
import { Failure } from "../../../shared/errors.ts";
import { dataFolder } from "../../support/folders.ts";
import { OFFICE_ENDINGS, type OfficeKind } from "./kinds.ts";

const TIME_LIMIT_MS = 90_000;
/** Its installers for macOS and Windows do not put it on the PATH. */
const INSTALL_FOLDERS = [
  "/Applications/LibreOffice.app/Contents/MacOS",
  join(process.env.ProgramFiles ?? "/", "LibreOffice", "program"),
];
const FILTERS: Record<OfficeKind, string> = {
  word: "pdf",
  slides: 'pdf:impress_pdf_Export:{"ExportHiddenSlides":{"type":"boolean","value":"true"}}',
  sheets: "pdf",
};
/** It runs no macro, and fetches nothing that a file links to. */
const SETTINGS = [
  ["Common/Security/Scripting", "DisableMacrosExecution", "true"],
  ["Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"],
  ["Writer/Content/Update", "Link", "2"],
  ["Calc/Content/Update", "Link", "1"],
].map(
  ([path, name, value]) =>
    `<item oor:path="/org.openoffice.Office.${path}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`,
);

/** A profile serves one process at a time. */
const inTurn = pLimit(1);

export const findLibreOffice = (): string | undefined =>
  which.sync("soffice", { nothrow: true, path: [process.env.PATH, ...INSTALL_FOLDERS].join(delimiter) }) ?? undefined;

/** Has LibreOffice lay a file out, with a profile of our own, so that it neither uses nor disturbs the user's. */
export function printWithLibreOffice(program: string, bytes: Uint8Array, kind: OfficeKind): Promise<Uint8Array> {
  return inTurn(async () => {
    const profile = join(dataFolder(), "libreoffice");
    await mkdir(join(profile, "user"), { recursive: true, mode: 0o700 });
    await writeFile(
      join(profile, "user", "registrymodifications.xcu"),
      `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${SETTINGS.join("")}</oor:items>`,
    );
    await using folder = await mkdtempDisposable(join(tmpdir(), "interline-"));
    const input = join(folder.path, `preview.${OFFICE_ENDINGS[kind][0]}`);
    await writeFile(input, bytes);
    const options = ["--headless", "--norestore", `-env:UserInstallation=${pathToFileURL(profile)}`];
    try {
      await promisify(execFile)(program, [...options, "--convert-to", FILTERS[kind], "--outdir", folder.path, input], {
        timeout: TIME_LIMIT_MS,
      });
      return await readFile(join(folder.path, "preview.pdf"));
    } catch {
      throw new Failure("libreOfficeFailed");
    }
  });
}
