import { Failure } from "../../../shared/errors.ts";
import type { Flag } from "../../../shared/flags.ts";
import type { BlockDocument, TaggedBlock } from "../block-format.ts";
import { BlockList } from "../flow/block-list.ts";
import { OfficePackage, type Part } from "./package.ts";
import { type Reading, readString } from "./reading.ts";
import { readWorkbook } from "./sheets/workbook.ts";
import { readPresentation } from "./slides/presentation.ts";
import { readWordDocument } from "./word/document.ts";
import { Writing } from "./writing.ts";
import { localName } from "./xml.ts";

const PROPERTIES = ["title", "subject", "description", "keywords", "category"];
const READERS: [RegExp, (reading: Reading, main: Part) => unknown][] = [
  [/<(?:\w+:)?document[\s>]/, readWordDocument],
  [/<(?:\w+:)?presentation[\s>]/, readPresentation],
  [/<(?:\w+:)?workbook[\s>]/, readWorkbook],
];
/** What a user should know of a file that has a part with such a name. */
const NOTICES: [RegExp, string][] = [
  [/^_xmlsignatures\/sig/i, "the original is digitally signed, and the signature does not hold for the translation"],
  [
    /vbaProject\.bin$/i,
    "the file has macros, which were kept but neither run nor translated; check any that look for text",
  ],
  [/embeddings\/.*\.(?:bin|docx?|pptx?|xls)$/i, "embedded objects were left untranslated"],
  [/afchunk[^/]*$/i, "imported HTML or RTF was left untranslated; save the file once in Word to convert it"],
];

/** Returns the title. */
function readProperties(reading: Reading): string | undefined {
  const [part] = reading.archive.related({ relationships: reading.archive.relationshipsOf("") }, "core-properties");
  const properties = part?.parse().children.filter((element) => PROPERTIES.includes(localName(element))) ?? [];
  for (const element of properties) readString(reading, { part, element }, "metadata");
  return properties.find((element) => localName(element) === "title")?.text || undefined;
}

/** Opens a Word, PowerPoint or Excel file, whichever it is. */
export function openOffice(bytes: Uint8Array): BlockDocument {
  const archive = new OfficePackage(bytes);
  const list = new BlockList();
  const reading: Reading = {
    archive,
    list,
    seen: new Set(),
    readEmbedded: (embedded) =>
      readWorkbook({ archive: embedded, list, seen: new Set(), isCopy: true }, embedded.mainPart()),
  };
  const main = archive.mainPart();
  const read = READERS.find(([root]) => root.test(main.source.slice(0, 2000)))?.[1];
  if (!read) {
    main.parse();
    throw new Failure("notOffice");
  }
  read(reading, main);
  const title = readProperties(reading);
  const notices = NOTICES.filter(([name]) => archive.names.some((one) => name.test(one))).map(([, notice]) => notice);
  return {
    title,
    pages: list.pages(),
    async write(targets, locale) {
      const writing = new Writing(list.withCopies(targets), locale);
      const written = archive.write(writing) ?? bytes;
      const misfits = new Map<TaggedBlock, Flag[]>();
      for (const [block, flags] of writing.flags) {
        const listed = list.originalOf(block);
        misfits.set(listed, [...new Set([...(misfits.get(listed) ?? []), ...flags])]);
      }
      return { bytes: written, notices, misfits };
    },
  };
}
