import type { Language, LanguagePair } from "../../../shared/languages.ts";
import { lower } from "../../language/casing.ts";
import type { Quantity, Time } from "../../language/facts/fact.ts";
import { figuresIn } from "../../language/facts/find.ts";
import { impliedNumbers, spellsNumbers } from "../../language/facts/number-words.ts";
import { isSameTime, saysLate } from "../../language/facts/times.ts";
import { isConverted, isCurrency, standsFor, unitsIn } from "../../language/facts/units.ts";
import { lookUp, vocabularyOf } from "../../language/facts/vocabulary.ts";
import { once } from "../../support/lists.ts";

type Figure = Quantity | Time;

/** Up to here a number is as often written in words, or left to a word such as "both". */
const SMALL = 12;
/** German bills are "über" their exact amount, which otherwise means "more than". */
export const EXACT_AMOUNT =
  /(?<=(?:[Rr]echnung|[Ss]check|[Gg]utsch(?:ein|rift)|[Kk]redit|[Dd]arlehen|[Aa]uftrag|[Aa]ngebot|[Zz]ahlung|[Üü]berweisung|[Qq]uittung|[Bb]escheid|[Bb]ürgschaft|[Mm]ahnung|[Bb]estellung|[Ss]pende)(?: Nr\. \S+| \S*\d\S*| vom \S+)* )über $/;
const MORE_THAN = /(?:more than|over|above|exceeding|excess of|plus de|supérieure? à|peste) $/;
const RANGE_LINK = /^ ?(?:[-–/:×x]|bis|to|à|la|auf|of|out of|von|sur|din) ?$/;

/** One side's figures, and what else it offers that a figure of the other side may have become. */
class Side {
  readonly text: string;
  readonly language: Language;
  readonly figures: Figure[];
  readonly units = once(() => unitsIn(this.text, this.language));
  /** Ordinals, months, Roman numerals and the like. */
  readonly implied = once(() => {
    const small = lower(this.text);
    const { months } = vocabularyOf(this.language);
    const named = (small.match(/[\p{L}\p{M}]+/gu) ?? []).flatMap((word) => lookUp(months, word) ?? []);
    const numbered = [...small.matchAll(/(\d+) ?[月월]|tháng (\d+)/g)].map((match) => Number(match[1] ?? match[2]));
    const roman = (this.text.match(/\b[IVX]+(?=e?\b)/g) ?? []).map(romanValue);
    return [...impliedNumbers(small, this.language), ...named, ...numbered, ...roman];
  });

  constructor(text: string, language: Language) {
    this.text = text;
    this.language = language;
    this.figures = figuresIn(text, language);
  }
}

function romanValue(numeral: string): number {
  const values = [...numeral].map((letter) => ({ I: 1, V: 5, X: 10 })[letter] ?? 0);
  return values.reduce((total, value, at) => total + (value < values[at + 1] ? -value : value), 0);
}

const isClose = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-12 * a;
const isWhole = ({ parts, scale }: Quantity): boolean => parts.length === 1 && scale === 1;
const isPlain = (figure: Figure): boolean =>
  figure.kind === "time" || (!figure.sign && figure.scale === 1 && figure.units.length === 0);
const hasSameUnit = (source: Quantity, target: Quantity): boolean =>
  target.units.some((unit) => source.units.some((other) => standsFor(unit, other)));

/** Both ends of a range share its scale: "2 to 3 million". */
function valuesOf(quantity: Quantity, { figures, text }: Side): number[] {
  const next = figures[figures.indexOf(quantity) + 1];
  const isStart =
    next?.kind === "quantity" && quantity.scale === 1 && /^ ?\S{1,4} ?$/.test(text.slice(quantity.end, next.start));
  return isStart ? [quantity.value, quantity.value * next.scale] : [quantity.value];
}

function unitsAgree(source: Quantity, target: Quantity, from: Side, to: Side): boolean {
  if (hasSameUnit(source, target)) return true;
  const isNamed = (units: string[], side: Side): boolean =>
    side.units().some((unit) => units.some((other) => (side === to ? standsFor(unit, other) : standsFor(other, unit))));
  if (source.units.length === 0)
    return !target.units.some(isCurrency) || !spellsNumbers(from.language) || isNamed(target.units, from);
  if (target.units.length > 0) return false;
  // Spans of time are worded in many ways, and the tables do not have every unit's name.
  const mustStay =
    source.units.some(isCurrency) || !/\p{L}{3}|^[hs]$/u.test(source.unitText ?? "") || source.units.includes("%");
  const nextWord = /^[ -]?(\p{L}{4,})/u.exec(to.text.slice(target.end))?.[1] ?? "";
  const isSpelledOut =
    lower(nextWord).startsWith(lower(source.units[0][0]).replace("μ", "mi")) && !source.units.some(isCurrency);
  // The two ends of a range may share a sign, but it cannot stand astray.
  const isShared = to.figures.some((other) => other.kind === "quantity" && hasSameUnit(source, other));
  const isAstray =
    !isShared && !!source.unitText && !/\p{Ll}/u.test(source.unitText) && to.text.includes(source.unitText);
  if (isAstray && source.units.some(isCurrency) && spellsNumbers(to.language)) return false;
  return !mustStay || !spellsNumbers(to.language) || isSpelledOut || isNamed(source.units, to);
}

function isSameQuantity(source: Quantity, target: Quantity, from: Side, to: Side): boolean {
  if (isConverted(source, target)) return true;
  const isLabel = Number.isNaN(source.value + target.value);
  const isEqual = isLabel
    ? String(source.parts) === String(target.parts)
    : valuesOf(source, from).some((value) => valuesOf(target, to).some((other) => isClose(value, other)));
  const hasBound =
    EXACT_AMOUNT.test(from.text.slice(0, source.start)) && MORE_THAN.test(to.text.slice(0, target.start));
  const signsAgree =
    source.sign === target.sign ||
    (!source.sign && /[-–]/.test(from.text.slice(Math.max(0, source.start - 2), source.start)));
  return isEqual && signsAgree && !(hasBound && source.units.some(isCurrency)) && unitsAgree(source, target, from, to);
}

function isSame(source: Figure, target: Figure, from: Side, to: Side): boolean {
  if (source.kind === "quantity" && target.kind === "quantity") return isSameQuantity(source, target, from, to);
  if (source.kind === "time" && target.kind === "time") return isSameTime(source, target);
  // A bare number may be a time, as in "at 9" or "9.30".
  const [time, number] = (source.kind === "time" ? [source, target] : [target, source]) as [Time, Quantity];
  const [hours, minutes = 0] = number.parts;
  const told = hours * 60 + minutes;
  const isHours = number.units.length === 0 || number.units.includes("h");
  const cycle = time.isOpen || time === target || saysLate(to.text, to.language) ? 720 : 1440;
  return isHours && number.parts.length < 3 && time.readings.some((reading) => (reading - told) % cycle === 0);
}

/** Takes each of some numbers out of a pool, if all are there. A year may have lost its century. */
function takeAll(numbers: number[], pool: number[]): boolean {
  const left = [...pool];
  for (const number of numbers) {
    const isYear = (other: number): boolean =>
      Math.max(number, other) > 1900 && Math.max(number, other) % 100 === Math.min(number, other);
    const at = left.includes(number) ? left.indexOf(number) : left.findIndex(isYear);
    if (at < 0) return false;
    left.splice(at, 1);
  }
  pool.splice(0, pool.length, ...left);
  return true;
}

/** A figure whose digits may be regrouped or spelled out, as those of a date or a section are. */
function isLoose(figure: Figure): boolean {
  if (figure.kind === "time") return figure.isDoubtful;
  const isFraction = /[^\d .,'’]/.test(figure.figure.text) && !figure.inWords;
  const isMisread = figure.parts.length === 2 && /[.,]\d{3}$/.test(figure.text) && !Number.isNaN(figure.value);
  return (
    !figure.sign && figure.scale === 1 && !isMisread && (isFraction || isWhole(figure) || figure.units.length === 0)
  );
}

/** Two ends of a range or a ratio that have changed places, or two amounts of one unit. */
function swapped(partners: Map<Figure, Figure>, from: Side, to: Side): Figure[] {
  return from.figures.flatMap((first, at) => {
    const second = from.figures[at + 1];
    const early = partners.get(second);
    const late = partners.get(first);
    if (!early || !late || early.start > late.start || isSame(first, early, from, to)) return [];
    const links = [from.text.slice(first.end, second.start), to.text.slice(early.end, late.start)];
    const isRange = links.every((link) => RANGE_LINK.test(link) && link.trim() !== "/");
    const isJumbled =
      links[1] === " " && /\p{L}/u.test(links[0]) && [first, second].every(({ parts }) => parts.length > 1);
    const isAlike = first.kind === "quantity" && second.kind === "quantity" && hasSameUnit(first, second);
    const isList =
      isAlike && /\b(?:and|und|et|și)\b|[,;] /.test(links[0]) && /\b(?:and|und|et|și)\b|[,;] /.test(links[1]);
    return isRange || isList || isJumbled ? [first, second] : [];
  });
}

/** The source's figures that the target has lost or changed, and the target's that stand for nothing. */
export function compareFigures(
  source: string,
  target: string,
  pair: LanguagePair,
): { lost: Figure[]; stray: Figure[] } {
  const from = new Side(source, pair.from);
  const to = new Side(target, pair.to);
  const partners = new Map<Figure, Figure>();
  const free = new Set(to.figures);
  const isInFigures = (figure: Figure): boolean => /\d/.test(figure.text);
  const isTwin = (a: Figure, b: Figure): boolean =>
    a.kind === b.kind && isPlain(a) === isPlain(b) && isInFigures(a) === isInFigures(b);
  for (const wantsTwin of [true, false]) {
    for (const figure of from.figures.toSorted((a, b) => Number(isInFigures(b)) - Number(isInFigures(a)))) {
      if (partners.has(figure)) continue;
      const partner = free
        .values()
        .find((other) => (!wantsTwin || isTwin(figure, other)) && isSame(figure, other, from, to));
      if (partner && free.delete(partner)) partners.set(figure, partner);
    }
  }
  const unmatched = from.figures.filter((figure) => !partners.has(figure));
  if (unmatched.length + free.size === 0) return { lost: swapped(partners, from, to), stray: [] };

  const unexplained = (own: Figure[], others: Figure[], other: Side): Figure[] => {
    const regrouped = (figure: Figure): number[] =>
      others
        .filter(
          (next) =>
            isLoose(next) && !(figure.kind === "quantity" && next.kind === "quantity" && next.value === figure.value),
        )
        .flatMap(({ parts }) => parts);
    const pool = [...others.filter(isLoose).flatMap(({ parts }) => parts), ...other.implied()];
    return own.filter((figure) => {
      if (!isLoose(figure)) return true;
      // The same number with another unit is no regrouping.
      const offered = [...regrouped(figure), ...other.implied()];
      const isImplied =
        figure.kind === "quantity" && !Number.isInteger(figure.value) && other.implied().includes(figure.value);
      return !isImplied && !(takeAll(figure.parts, offered) && takeAll(figure.parts, pool));
    });
  };
  const isMinor = (figure: Figure): boolean =>
    figure.kind === "time"
      ? figure.isDoubtful && !isInFigures(figure)
      : figure.inWords &&
        (figure.value <= SMALL ||
          (!figure.text.includes(" ") && figure.value % 100 === 0 && figure.units.length === 0));
  const isOne = (figure: Figure): boolean => figure.kind === "quantity" && figure.inWords && figure.value <= 1;
  const missing = unexplained(unmatched, [...free], to).filter((figure) => !isOne(figure));
  const surplus = unexplained([...free], unmatched, from).filter((figure) => !isOne(figure));
  // Without a language's number words, a figure can be missed only when another stands in its place.
  const mayBeSpelled = (figure: Figure, language: Language): boolean =>
    !spellsNumbers(language) &&
    (!isInFigures(figure) ||
      figure.kind === "time" ||
      (isLoose(figure) && figure.parts.every((part) => part <= SMALL)));
  const isReplaced = surplus.length > 0;
  const lost = missing.filter((figure) => isReplaced || !(isMinor(figure) || mayBeSpelled(figure, pair.to)));
  const isInvented = (figure: Figure): boolean =>
    spellsNumbers(pair.from)
      ? !isMinor(figure) && figure.parts.some((part) => part > SMALL)
      : isLoose(figure) && figure.parts.some((part) => part > 100 && part % 100 > 0);
  return {
    lost: [...lost, ...swapped(partners, from, to)],
    stray: lost.length > 0 ? surplus : surplus.filter(isInvented),
  };
}
