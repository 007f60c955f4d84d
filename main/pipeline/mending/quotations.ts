import { localeOf } from "../../../shared/languages.ts";
import { conventionEdits, type Edit } from "../../language/conventions.ts";
import { findQuotes, type Quote, quotesOf } from "../../language/quotes.ts";
import type { Mender } from "./mender.ts";

/** The marks of a quotation that began before a text, and of one that goes on after it. */
function unpaired(quotes: Quote[]): { closing?: Quote; opening?: Quote } {
  const ordered = quotes.toSorted((a, b) => a.at - b.at);
  const isClosed = ({ at, depth }: Quote): boolean =>
    ordered.some((other) => other.at > at && !other.opens && other.depth === depth);
  return {
    closing: ordered.find(({ opens, depth }) => !opens && depth === undefined),
    opening: ordered.find((quote) => quote.opens && !isClosed(quote)),
  };
}

const mark = (at: number, text: string, length = 1): Edit => ({ start: at, end: at + length, text });

function withOpening(source: string, at: number, target: string, sign: string): Edit[] {
  const quotes = findQuotes(target);
  const { opening } = unpaired(quotes);
  if (opening) return [mark(opening.at, sign)];
  // The engine has closed the quotation by itself, or opened it with an apostrophe.
  const own =
    quotes.length > findQuotes(source).length
      ? quotes.findLast((quote) => !quote.opens && quote.at >= target.length - 2)
      : undefined;
  const partner = own && quotes.findLast((quote) => quote.opens && quote.depth === own.depth);
  if (own && partner)
    return [
      mark(partner.at, sign),
      mark(own.at - Number(/\s/.test(target[own.at - 1])), "", 1 + Number(/\s/.test(target[own.at - 1]))),
    ];
  const single = [...target.matchAll(/(?<=^|\s)['‘](?=\p{L})/gu)].find(
    ({ index }) => !quotes.some((quote) => quote.at === index),
  );
  if (single) return [mark(single.index, sign)];
  const place = at === 0 ? 0 : /: $/.test(source.slice(0, at)) ? target.search(/(?<=: )/) : -1;
  return place < 0 || quotes.some((quote) => quote.at === place) ? [] : [mark(place, sign, 0)];
}

function withClosing(source: string, at: number, target: string, sign: string): Edit[] {
  const quotes = findQuotes(target);
  const { closing } = unpaired(quotes);
  if (closing) return [mark(closing.at, sign)];
  if (at < source.length - 2) return [];
  const opened = quotes.length > findQuotes(source).length && quotes.find((quote) => quote.opens && quote.at === 0);
  const end = target.search(/['’"”“»]\.?$/);
  if (opened && end > 0) return [mark(0, "", /\s/.test(target[1]) ? 2 : 1), mark(end, sign)];
  if (end > 0) return quotes.some((quote) => quote.at === end) ? [] : [mark(end, sign)];
  return [mark(target.length, sign, 0)];
}

/** A quotation that spans sentences opens in one and closes in another, with marks that match. */
export function mendQuotations(mender: Mender): void {
  const { source, pair } = mender;
  const { opening, closing } = unpaired(findQuotes(source));
  if (!quotesOf(pair.to)) return;
  // English has no one usage, so there the marks are as straight or as curly as the source's.
  const signFor = ({ at }: Quote, curly: string): string => (source[at] === '"' ? '"' : curly);
  const steps = [
    closing && ((target: string) => withClosing(source, closing.at, target, signFor(closing, "”"))),
    opening && ((target: string) => withOpening(source, opening.at, target, signFor(opening, "“"))),
  ];
  for (const step of steps) {
    const { target } = mender;
    const isFine = pair.to !== "en" && findQuotes(target).length === findQuotes(source).length;
    if (!step || isFine) continue;
    mender.draft = mender.edited(step(target));
    const marks = conventionEdits(mender.target, localeOf(pair)).filter(({ start, end }) =>
      /["“”]/.test(mender.target.slice(start, end)),
    );
    mender.draft = mender.edited(marks);
  }
}
