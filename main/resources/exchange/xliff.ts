import { Failure } from "../../../shared/errors.ts";
import type { Markup } from "../../../shared/markup.ts";
import { splitWhere } from "../../support/lists.ts";
import type { Assessment, Bitext, Row } from "./bitext.ts";
import { canonicalTag } from "./language-tags.ts";
import { labelsIn, readInlines, writeInlines } from "./xliff-inline.ts";
import { childrenOf, descendantsOf, type Element, escaped, expectRoot, readXml, textOf, xmlDocument } from "./xml.ts";

const STATES: Record<Row["status"], string> = {
  draft: 'state="needs-review-translation" state-qualifier="mt-suggestion"',
  edited: 'state="needs-review-translation"',
  confirmed: 'state="translated"',
  approved: 'state="signed-off"',
  kept: 'state="final"',
};
const UNIT_FLAGS: Partial<typeof STATES> = { approved: ' approved="yes"', kept: ' translate="no"' };
/** The `datatype` of Trados's own working file, whose statuses and comments are not read. */
const WORKING_FILES = /^x-sdlfilterframework/i;
/** memoQ keeps a segment's state in an attribute of its own. */
const MEMOQ_STATES: [RegExp, Row["status"]][] = [
  [/^(?:Reviewer\dConfirmed|Proofread)$/, "approved"],
  [/Confirmed$/, "confirmed"],
  [/^(?:NotStarted|PreTranslated|MachineTranslated|AssembledFromFragments)$/, "draft"],
];

/** Begins a check's note, so that it does not come back as a person's comment. Tools keep a note's text, but not its author. */
const CHECK_NOTE = "Interline check: ";
const FROM_MEMORY = 'state="needs-review-translation" state-qualifier="leveraged-tm"';

function writeAssessment({ origin, estimate, problems }: Assessment): string[] {
  const facts = { origin, estimate: estimate?.toFixed(0), flags: problems.map(({ check }) => check).join(" ") };
  const contexts = Object.entries(facts).map(([name, value]) =>
    value ? `<context context-type="x-${name}">${value}</context>` : "",
  );
  return [
    `<context-group purpose="information">${contexts.join("")}</context-group>`,
    ...problems.map(({ text }) => `<note from="Interline" annotates="target">${CHECK_NOTE}${escaped(text)}</note>`),
  ];
}

function writeUnit({ id, source, target, labels, status, comment, assessment }: Row): string[] {
  // OmegaT's own filter translates only what stands in a target, so an untranslated one holds the source.
  const translated = status === "draft" && assessment?.origin === "memory" ? FROM_MEMORY : STATES[status];
  const state = target === undefined ? 'state="needs-translation"' : translated;
  return [
    `<trans-unit id="${escaped(id)}"${UNIT_FLAGS[status] ?? ""} xml:space="preserve">`,
    `  <source>${writeInlines(source, labels)}</source>`,
    `  <target ${state}>${writeInlines(target ?? source, labels)}</target>`,
    ...(comment ? [`  <note>${escaped(comment)}</note>`] : []),
    ...(assessment ? indented(writeAssessment(assessment)) : []),
    "</trans-unit>",
  ];
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function group(name: string, lines: string[]): string[] {
  return [`<group resname="${escaped(name)}">`, ...indented(lines), "</group>"];
}

/**
 * XLIFF 1.2. The document's digest and the file's id stand twice, since a tool that rebuilds the file may keep only its
 * head or only its groups.
 */
export function writeXliff({ name, digest, id, from, to, rows }: Bitext): string {
  const pages = splitWhere(rows, (row, [first]) => row.page !== first.page).flatMap((page) =>
    group(`page-${page[0].page}`, page.flatMap(writeUnit)),
  );
  const languages = `source-language="${escaped(from)}" target-language="${escaped(to)}"`;
  const build = digest ? ` build-num="sha256-${escaped(digest)}"` : "";
  const product = `product-name="Interline"${id ? ` product-version="export-${escaped(id)}"` : ""}${build}`;
  const exported = id ? group(`export-${id}`, pages) : pages;
  return xmlDocument([
    '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">',
    `  <file original="${escaped(name)}" ${languages} datatype="x-${/\.(\w+)$/.exec(name.toLowerCase())?.[1] ?? "pdf"}" ${product}>`,
    ...indented(indented(["<body>", ...indented(digest ? group(`sha256-${digest}`, exported) : exported), "</body>"])),
    "  </file>",
    "</xliff>",
  ]);
}

/** Takes out a pretty-printer's line breaks. Where spacing is preserved, only their indentation betrays them. */
function unfolded(markup: Markup, preserved: boolean): Markup {
  const isLayout = preserved ? /\n[ \t]/ : /\n/;
  return markup.replace(/[ \t\n]+/g, (space, at) => {
    if (!isLayout.test(space)) return space;
    return at === 0 || at + space.length === markup.length ? "" : " ";
  });
}

function segmentsOf(content: Element | undefined): Element[] {
  return content ? descendantsOf(content).filter(({ attributes }) => attributes.mtype === "seg") : [];
}

function isEmpty({ children }: Element): boolean {
  return children.every((child) => typeof child === "string" && !child.trim());
}

/** Joins the sentences that a tool has split a target into. One that was left empty keeps its source, and is `partial`. */
function joinedTarget(target: Element, segmented: Element | undefined): { markup: Markup; partial: boolean } {
  const marks = segmentsOf(target);
  if (marks.length > 0 && marks.every(isEmpty)) return { markup: "", partial: false };
  const sources = new Map(segmentsOf(segmented).map((mark) => [mark.attributes.mid, mark]));
  // Some tools leave out the spaces between sentences. U+0000, which XML cannot hold, marks where one may be missing.
  let partial = false;
  const markup = readInlines(target, (mark) => {
    const source = sources.get(mark.attributes.mid);
    const untranslated = isEmpty(mark) && source && !isEmpty(source);
    if (untranslated) partial = true;
    return ["\0", ...(untranslated ? source : mark).children];
  });
  const gap = /\0(?<=[.!?:;…][\p{Pe}\p{Pf}"“]?(?:‹\/\d+›)*\0)(?=[^\s\0])/gu;
  return { markup: markup.replace(gap, " ").replaceAll("\0", ""), partial };
}

function statusOf(unit: Element, target: Element | undefined): Row["status"] {
  const { state, "state-qualifier": qualifier } = target?.attributes ?? {};
  const memoq = unit.attributes["mq:status"];
  if (memoq) return MEMOQ_STATES.find(([pattern]) => pattern.test(memoq))?.[1] ?? "edited";
  if (state === "signed-off" || state === "final") return "approved";
  if (state === "translated") return "confirmed";
  // A state that asks for more work outranks an approval, which may be left over from our own file.
  if (unit.attributes.approved === "yes" && !/^(?:new|needs-)|reject/i.test(state ?? "")) return "confirmed";
  return qualifier === "mt-suggestion" || qualifier === "leveraged-tm" ? "draft" : "edited";
}

function notesOf(unit: Element): Element[] {
  const memoq = childrenOf(unit, "mq:comments").flatMap((comments) => childrenOf(comments, "mq:comment"));
  return [...childrenOf(unit, "note"), ...memoq.filter(({ attributes }) => attributes.deleted !== "true")];
}

function readUnit(unit: Element, page: number): Row {
  const [[source], [segmented], [target]] = ["source", "seg-source", "target"].map((name) => childrenOf(unit, name));
  const { id, "xml:space": spacing } = unit.attributes;
  if (id === undefined || !source) throw new Failure("incompleteUnit");
  const original = unfolded(
    readInlines(source, (mark) => mark.children),
    spacing === "preserve",
  );
  const joined = target && joinedTarget(target, segmented);
  const translation = unfolded(joined?.markup ?? "", spacing === "preserve");
  const copied = translation === original && /^(?:new|needs-translation)$/.test(target?.attributes.state ?? "");
  const missing = copied || !translation.trim();
  // A tool says this of a locked segment too, which has a translation.
  const isKept = unit.attributes.translate === "no" && (missing || translation === original);
  const notes = notesOf(unit).map((note) =>
    unfolded(textOf(note), true).replace(new RegExp(`^\\s*${CHECK_NOTE}.*\\n?`, "gm"), ""),
  );
  const comment = [...new Set(notes)].filter((note) => note.trim()).join("\n");
  return {
    id,
    page,
    source: original,
    ...(!missing && { target: translation }),
    labels: labelsIn(source),
    status: isKept ? "kept" : missing ? "draft" : joined.partial ? "edited" : statusOf(unit, target),
    ...(comment && { comment }),
  };
}

function checkRoot(root: Element): void {
  expectRoot(root, "XLIFF", "xliff");
  if (Number.parseFloat(root.attributes.version ?? "") >= 2) {
    throw new Failure("xliffVersion");
  }
}

function headOf({ attributes }: Element): Omit<Bitext, "rows"> {
  if (WORKING_FILES.test(attributes.datatype ?? "")) {
    throw new Failure("catWorkingFile");
  }
  const [from, to] = ["source-language", "target-language"].map((name) => canonicalTag(attributes[name] ?? "") ?? "");
  return { name: (attributes.original ?? "").replace(/^.*[\\/]/s, ""), from, to };
}

/** A language that the file does not name is empty, and a page that it does not name is 0. */
export function readXliff(bytes: Buffer): Bitext {
  let head: Omit<Bitext, "rows"> | undefined;
  let page = 0;
  const rows: Row[] = [];
  readXml(bytes, {
    open(element, depth) {
      if (depth === 0) checkRoot(element);
      if (element.name === "file") {
        if (head) throw new Failure("severalDocuments");
        head = headOf(element);
      }
      const { resname = "", "build-num": build = resname, "product-version": version = resname } = element.attributes;
      const digest = /^sha256-([\da-f]+)$/.exec(build);
      const number = /^page-(\d+)$/.exec(resname);
      if (head && digest) head.digest = digest[1];
      if (head && /^export-[\da-f]+$/.test(version)) head.id = version.slice("export-".length);
      if (number) page = Number(number[1]);
    },
    records: ["trans-unit"],
    record(unit) {
      rows.push(readUnit(unit, page));
      if (head?.to === "") head.to = canonicalTag(childrenOf(unit, "target")[0]?.attributes["xml:lang"] ?? "") ?? "";
    },
  });
  if (!head) throw new Failure("xliffWithoutDocument");
  return { ...head, rows };
}
