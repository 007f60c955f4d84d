import { Failure } from "../../../shared/errors.ts";
import type { Flag } from "../../../shared/flags.ts";
import { enforce } from "../../../shared/limits.ts";
import { counted } from "../../../shared/wording.ts";
import type { BlockDocument, TaggedBlock } from "../block-format.ts";
import { BlockList } from "../flow/block-list.ts";
import type { Fitting } from "./drawing/fitting.ts";
import type { OfficeKind } from "./kinds.ts";
import { findLibreOffice, printWithLibreOffice } from "./libre-office.ts";
import { OfficePackage, type Part } from "./package.ts";
import { type Reading, readString } from "./reading.ts";
import type { CellStrings } from "./sheets/cell-strings.ts";
import { readWorkbook } from "./sheets/workbook.ts";
import { readPresentation } from "./slides/presentation.ts";
import { readWordDocument } from "./word/document.ts";
import { Writing } from "./writing.ts";
import { localName } from "./xml.ts";

const PROPERTIES = ["title", "subject", "description", "keywords", "category"];
const KINDS = [
  { kind: "word", root: /<(?:\w+:)?document[\s>]/, read: readWordDocument },
  { kind: "slides", root: /<(?:\w+:)?presentation[\s>]/, read: readPresentation },
  { kind: "sheets", root: /<(?:\w+:)?workbook[\s>]/, read: readWorkbook },
] as const;
/** What a user should know of a file that has a part with such a name. */
const NOTICES: [RegExp, string][] = [
  [/^_xmlsignatures\/sig/i, "The original is digitally signed, and the signature does not hold for the translation."],
  [
    /vbaProject\.bin$/i,
    "The file has macros, which were kept but neither run nor translated. Check any that look for text.",
  ],
  [/embeddings\/.*\.(?:bin|docx?|pptx?|xls)$/i, "Embedded objects were left untranslated."],
  [/afchunk[^/]*$/i, "Imported HTML or RTF was left untranslated. Save the file once in Word to convert it."],
];

/** Returns the title. */
function readProperties(reading: Reading): string | undefined {
  const [part] = reading.archive.related({ relationships: reading.archive.relationshipsOf("") }, "core-properties");
  const properties = part?.parse().children.filter((element) => PROPERTIES.includes(localName(element))) ?? [];
  for (const element of properties) readString(reading, { part, element }, "metadata");
  return properties.find((element) => localName(element) === "title")?.text || undefined;
}

/** Opens a Word, PowerPoint or Excel file, whichever it is. */
export function openOffice(bytes: Uint8Array): BlockDocument & { kind: OfficeKind } {
  const archive = new OfficePackage(bytes);
  const list = new BlockList();
  const shared = { list, seen: new Set<Part>(), fittings: new Map<TaggedBlock, Fitting>() };
  const readEmbedded = (embedded: OfficePackage): CellStrings =>
    readWorkbook({ ...shared, archive: embedded, isCopy: true }, embedded.mainPart());
  const reading: Reading = { ...shared, archive, readEmbedded };
  const main = archive.mainPart();
  const { kind, read } = KINDS.find(({ root }) => root.test(main.source.slice(0, 2000))) ?? {};
  if (!kind || !read) {
    // A part that is not even XML has a better message.
    main.parse();
    throw new Failure("notOffice");
  }
  read(reading, main);
  const title = readProperties(reading);
  const pages = list.pages();
  enforce("pages", pages.length);
  const notices = NOTICES.filter(([name]) => archive.names.some((one) => name.test(one))).map(([, notice]) => notice);
  const program = findLibreOffice();
  return {
    kind,
    title,
    pages,
    async write(targets, locale) {
      const writing = new Writing(list.withCopies(targets), locale);
      const written = archive.write(writing) ?? bytes;
      const misfits = new Map<TaggedBlock, Flag[]>();
      for (const [block, flags] of writing.flags) {
        const listed = list.originalOf(block);
        misfits.set(listed, [...new Set([...(misfits.get(listed) ?? []), ...flags])]);
      }
      const kept = [...misfits.values()].filter((flags) => flags.includes("kept")).length;
      const keptNotice = `${counted(kept, "translation")} could not be used, since the workbook would not work as before. The report names each.`;
      return { bytes: written, notices: kept > 0 ? [...notices, keptNotice] : notices, misfits };
    },
    misfits(targets, locale) {
      const writing = new Writing(targets, locale);
      for (const block of targets.keys()) shared.fittings.get(block)?.scale(writing);
      return writing.flags;
    },
    print: program ? (file = bytes) => printWithLibreOffice(program, file, kind) : undefined,
  };
}
