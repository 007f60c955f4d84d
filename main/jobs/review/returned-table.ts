import { Failure } from "../../../shared/errors.ts";
import { type Inline, type Markup, toMarkup } from "../../../shared/markup.ts";
import { textOfPieces } from "../../formats/flow/piece.ts";
import { OfficePackage } from "../../formats/office/package.ts";
import { PieceReader, type WordPiece } from "../../formats/office/word/pieces.ts";
import { Styles } from "../../formats/office/word/styles.ts";
import { attribute, child, children, descendants, type Element, textIn } from "../../formats/office/xml.ts";
import type { Bitext, Row } from "../../resources/exchange/bitext.ts";
import { idOfBookmark, STATUS_NAMES, TABLE_PROPERTIES, TAG_STYLE } from "../../resources/exchange/table-marks.ts";
import { splitWhere } from "../../support/lists.ts";

const COLUMNS = 5;

const styleOf = ({ run }: WordPiece): string => attribute(child(run, "w:rPr", "w:rStyle"), "val") ?? "";

/** A cell's text with the reviser's tracked changes accepted. Its paragraphs are divided by line breaks. */
function piecesIn(styles: Styles, cell: Element | undefined): WordPiece[] {
  return descendants(cell, "w:p").flatMap((paragraph, index) => {
    const pieces = new PieceReader(styles, paragraph).read(paragraph.children).filter(({ aside }) => !aside);
    const spaced = pieces.map((piece) => (piece.kind === "barrier" ? { ...piece, text: " " } : piece));
    return index > 0 && pieces.length > 0 ? [{ ...pieces[0], run: undefined, text: "\n" }, ...spaced] : spaced;
  });
}

/** `fixed` says what each fixed item reads. Reading a source fills it in. */
function markupOf(pieces: WordPiece[], fixed: Map<number, string>): Markup {
  const groups = splitWhere(
    pieces.filter(({ text }) => text),
    (piece, [first]) => styleOf(piece) !== styleOf(first),
  );
  const inlines = groups.flatMap((group): Inline[] => {
    const text = textOfPieces(group).replaceAll("\n", " ");
    const [, kind, number] = TAG_STYLE.exec(styleOf(group[0])) ?? [];
    const id = Number(number);
    if (!kind) return [text];
    if (kind === "Tag") return [{ kind: "open", id }, text, { kind: "close", id }];
    const label = fixed.get(id) ?? text;
    fixed.set(id, label);
    // What is typed beside a fixed item takes on its style.
    const at = text.indexOf(label);
    return at < 0 ? [text] : [text.slice(0, at), { kind: "atom", id }, text.slice(at + label.length)];
  });
  return toMarkup(inlines).trim();
}

function rowOf(styles: Styles, row: Element, comments: Map<string | undefined, string>): Row {
  const [page, original, translation, state, remarks] = children(row, "w:tc").map((cell) => piecesIn(styles, cell));
  const fixed = new Map<number, string>();
  const source = markupOf(original, fixed);
  const target = markupOf(translation, fixed);
  const statusName = textOfPieces(state).trim().toLowerCase();
  const named = Object.entries(STATUS_NAMES).find(([, name]) => name.toLowerCase() === statusName)?.[0] ?? "draft";
  const isTranslatedAfterAll = named === "kept" && target !== "" && target !== source;
  const balloons = descendants(row, "w:commentReference").map((mark) => comments.get(attribute(mark, "id")));
  const comment = [textOfPieces(remarks).trim(), ...balloons].filter(Boolean).join("\n");
  const ids = descendants(row, "w:bookmarkStart").map((mark) => idOfBookmark(attribute(mark, "name") ?? ""));
  return {
    id: ids.find(Boolean) ?? "",
    page: Number.parseInt(textOfPieces(page), 10) || 0,
    source,
    ...(target && { target }),
    labels: Object.fromEntries(fixed),
    status: isTranslatedAfterAll ? "edited" : (named as Row["status"]),
    ...(comment && { comment }),
  };
}

/** Reads the bilingual Word table after a reviser has worked in it. */
export function readTable(bytes: Uint8Array): Bitext {
  const archive = new OfficePackage(bytes);
  const main = archive.mainPart();
  const [styleSheet] = archive.related(main, "styles").map((part) => part.parse());
  const isOurs = children(styleSheet, "w:style").some((style) => TAG_STYLE.test(attribute(style, "styleId") ?? ""));
  if (!isOurs) throw new Failure("notBilingualTable");
  const styles = new Styles(styleSheet);
  const comments = new Map(
    children(archive.related(main, "comments")[0]?.parse(), "w:comment").map((comment) => [
      attribute(comment, "id"),
      children(comment, "w:p")
        .map((paragraph) => textIn(paragraph, "w:t"))
        .join("\n"),
    ]),
  );
  const [custom] = archive.related({ relationships: archive.relationshipsOf("") }, "custom-properties");
  const properties = new Map(custom?.parse().children.map((one) => [attribute(one, "name"), one.children[0]?.text]));
  const [name = "", to = "", digest, id] = Object.values(TABLE_PROPERTIES).map(
    (key) => properties.get(key) || undefined,
  );
  const rows = descendants(main.parse(), "w:tr")
    .filter((row) => children(row, "w:tc").length >= COLUMNS)
    .map((row) => rowOf(styles, row, comments))
    // The header has neither.
    .filter((row) => row.id || row.page > 0);
  return { name, from: "", to, digest, id, rows };
}
