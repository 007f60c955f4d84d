import type { Context, Role } from "../../../../shared/segment.ts";
import { escaped } from "../../../resources/exchange/xml.ts";
import { splitWhere } from "../../../support/lists.ts";
import { Paragraph } from "../../flow/paragraph.ts";
import { type Piece, PLAIN, textOfPieces, textPiece } from "../../flow/piece.ts";
import type { Part } from "../package.ts";
import { child, children, contentOf, type Element, localName } from "../xml.ts";
import { type CellStrings, decoded, encoded } from "./cell-strings.ts";

interface RichPiece extends Piece {
  /** The source of its run's properties. It is missing where the string has no runs. */
  properties?: string;
}

const TRAITS: Record<string, string | undefined> = {
  b: "bold",
  i: "italic",
  u: "underlined",
  strike: "struck",
  vertAlign: "raised",
};
const UNSEEN = ["family", "charset", "scheme"];

function piecesOf(source: string, holder: Element): RichPiece[] {
  const plain = children(holder, "x:t").map(
    ({ text }): RichPiece => ({ kind: "text", text: decoded(text), look: PLAIN }),
  );
  const runs = children(holder, "x:r").map((run): RichPiece => {
    const properties = child(run, "x:rPr");
    const seen = properties?.children.filter((one) => !UNSEEN.includes(localName(one))) ?? [];
    const key = seen.map(({ start, end }) => source.slice(start, end)).join("");
    return {
      kind: "text",
      text: decoded(child(run, "x:t")?.text ?? ""),
      look: { key, traits: seen.flatMap((one) => TRAITS[localName(one)] ?? []), depth: 0 },
      properties: properties ? source.slice(properties.start, properties.end) : "",
    };
  });
  return [...plain, ...runs];
}

function written(pieces: RichPiece[], prefix: string): string {
  const groups = splitWhere(pieces, (piece, [first]) => piece.properties !== first.properties);
  return groups
    .map((group) => {
      const text = `<${prefix}t xml:space="preserve">${escaped(encoded(textOfPieces(group)))}</${prefix}t>`;
      const { properties } = group[0];
      return properties === undefined && groups.length === 1
        ? text
        : `<${prefix}r>${properties ?? ""}${text}</${prefix}r>`;
    })
    .join("");
}

/** A shared string, a cell's own string or a comment. It stays a string, so that no translation becomes a formula. */
export class RichText {
  readonly value: string;
  /** Is missing for a string without runs. */
  readonly #runs?: RichPiece[];
  #formatted?: Paragraph<RichPiece>;
  #isOffered = false;

  constructor(strings: CellStrings, part: Part, holder: Element) {
    const own = piecesOf(part.source, holder);
    this.value = textOfPieces(own);
    if (child(holder, "x:r")) this.#runs = own;
    if (!/\p{L}/u.test(this.value)) return;
    const { prefix } = holder;
    part.splices.add(contentOf(holder), (writing) => {
      const target = strings.target(writing, this.value);
      const pieces = this.#formatted?.isChangedBy(writing.targets)
        ? this.#formatted.pieces(writing.targets)
        : undefined;
      // The same words in other formatting are translated apart, and may come out otherwise.
      if (pieces && target !== this.value && (strings.isOnlyShown(this.value) || textOfPieces(pieces) === target))
        return written(pieces, prefix);
      return target === this.value
        ? undefined
        : written([{ ...textPiece(target), properties: this.#runs?.[0].properties }], prefix);
    });
  }

  /** Lists it where it is first used. */
  offer(strings: CellStrings, role: Role, context?: Context): void {
    if (this.#isOffered) return;
    this.#isOffered = true;
    if (this.#runs) {
      this.#formatted = new Paragraph(this.#runs, role, context);
      strings.addFormatted(this.value, this.#formatted);
    } else strings.add(this.value, role, context);
  }
}
