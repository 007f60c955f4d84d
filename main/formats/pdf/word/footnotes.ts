import { overlapX } from "../../../../shared/geometry.ts";
import { commonest } from "../../../support/lists.ts";
import { type Span, type Text, wordsOf } from "./items.ts";

const MARK = /^\s*\(?(\d{1,3}|[*†‡]{1,3})\)?(?:\s+|(?=\p{L})|$)/u;

function withoutStart(spans: Span[], length: number): Span[] {
  let left = length;
  return spans.flatMap((span) => {
    const text = span.text.slice(Math.max(0, left));
    left -= span.text.length;
    return text ? [{ ...span, text }] : [];
  });
}

/** Hangs each footnote on the raised mark that refers to it, and gives the other texts. */
export function takeFootnotes(texts: Text[], pageHeight: number): Text[] {
  if (texts.length === 0) return texts;
  const bodySize = commonest(
    texts,
    ({ size }) => size,
    (text) => wordsOf(text).length,
  );
  const taken = new Set<Text>();
  const isSmall = ({ size, structure }: Text): boolean => structure?.role === "note" || size < 0.95 * bodySize;
  const isAtFoot = (note: Text): boolean =>
    note.top > pageHeight / 2 &&
    !texts.some(
      (text) =>
        text.top > note.bottom &&
        overlapX(text, note) > 0 &&
        !isSmall(text) &&
        !text.isFurniture &&
        text.top < 0.9 * pageHeight,
    );
  let open: Text[] | undefined;
  for (const text of texts) {
    const mark = MARK.exec(text.marker?.text ?? wordsOf(text));
    const isNote = isSmall(text) && isAtFoot(text);
    const refers = (span: Span): boolean =>
      span.script === "super" && !span.footnote && MARK.exec(span.text)?.[1] === mark?.[1];
    const reference =
      isNote &&
      mark &&
      texts.flatMap((other) => (other.top < text.top && !taken.has(other) ? other.spans : [])).find(refers);
    const before = open?.at(-1);
    if (reference) {
      open = [
        { ...text, marker: undefined, spans: text.marker ? text.spans : withoutStart(text.spans, mark[0].length) },
      ];
      reference.footnote = open;
    } else if (isNote && !mark && before && !text.isFurniture && text.top - before.bottom < 0.6 * text.size)
      open?.push(text);
    else {
      open = undefined;
      continue;
    }
    taken.add(text);
  }
  return texts.filter((text) => !taken.has(text));
}
