import { type ExportFormat, IMPORT_ENDINGS, type ImportFormat, importFormatOf } from "../../shared/exchange.ts";
import { enforce } from "../../shared/limits.ts";
import type { Bilingual } from "../../shared/options.ts";
import type { Upload } from "../../shared/review-api.ts";
import { bridge, call } from "../link.ts";
import { t } from "../messages.ts";
import { importEntries } from "../projects/import-entries.ts";
import { record, settled } from "./editing.ts";
import { hear, openDocument } from "./session.ts";
import { complain, currentProject, get, here, libraryChanged, notify, whileBusy } from "./store.ts";

export function pickFile(endings: string[]): Promise<File | undefined> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: endings.join() });
  return new Promise((resolve) => {
    for (const event of ["change", "cancel"]) input.addEventListener(event, () => resolve(input.files?.[0]));
    input.click();
  });
}

export const pickDocument = (): Promise<File | undefined> => pickFile(get().endings.map((ending) => `.${ending}`));

export async function uploadOf(file: File): Promise<Upload> {
  enforce("fileBytes", file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export async function chooseDocument(): Promise<void> {
  if (!get().desktop) return openFile(await pickDocument());
  const chosen = await call("choose", { what: "document" });
  if (chosen) await openDocument({ grant: chosen.grant }, chosen.name);
}

/** Does with a dropped or picked file what its kind calls for. */
export async function take(file: File | undefined): Promise<void> {
  if (!file) return;
  const format = importFormatOf(file.name);
  const ending = file.name.toLowerCase().replace(/.*\./s, "");
  // A text file that is dropped on an open document is its glossary.
  const isDocument = get().endings.includes(ending) && !(ending === "txt" && get().document);
  if (!format || isDocument) return openFile(file);
  return get().document ? importFile(file, format) : notify(t("import.needsDocument"));
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  const granted = await bridge?.grant(file);
  if (granted?.folder) hear({ type: "folder", folder: granted });
  else await openDocument(granted ? { grant: granted.grant } : await uploadOf(file), file.name);
}

async function importFile(file: File, format: ImportFormat): Promise<void> {
  const { from, settings } = get().run ?? {};
  if (format !== "xliff" && format !== "table" && from && settings)
    return importEntries(
      { project: currentProject(get()), of: format === "tmx" ? "units" : "terms", from, to: settings.to },
      await uploadOf(file),
    );
  await settled();
  const imported = await whileBusy(t("import.busy", { name: file.name }), async () =>
    call("import", { ...here(), format, file: await uploadOf(file) }),
  );
  if (!imported) return;
  record(imported);
  notify(imported.notices.join(" "), { grave: imported.notices.length > 1 });
  libraryChanged();
}

export function chooseImport(format?: ImportFormat): void {
  pickFile(format ? IMPORT_ENDINGS[format] : Object.values(IMPORT_ENDINGS).flat())
    .then((file) => {
      const found = format ?? importFormatOf(file?.name ?? "");
      return file && found ? importFile(file, found) : take(file);
    })
    .catch(complain);
}

const LINK_MS = 60_000;

export async function exportAs(
  format: ExportFormat,
  output: { bilingual?: Bilingual; ending?: string } = {},
): Promise<void> {
  await settled();
  const busy = t(get().run?.progress.state === "done" ? "export.busy" : "export.waiting");
  const exported = await whileBusy(busy, () => call("export", { ...here(), format, ...output }));
  if (exported) download(exported, exported.notices, exported.partial);
}

/** Says that a file has been exported. In a browser, which gets its bytes, it is downloaded first. */
export function download(
  { name, bytes }: { name: string; bytes?: Uint8Array },
  notices: string[] = [],
  grave = false,
): void {
  if (bytes) {
    const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), LINK_MS);
  }
  notify([t("export.done", { name }), ...notices].join(" "), { grave });
}

export async function save(name: string, bytes: Uint8Array, isPrivate?: boolean): Promise<void> {
  const saved = await call("save", { name, bytes, isPrivate });
  if (saved) download(saved);
}
