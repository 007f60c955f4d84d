import type { Language } from "../../../shared/languages.ts";
import { remember } from "../../support/lists.ts";
import { lower } from "../casing.ts";
import { apart, matchesOf, spanOf, type Time } from "./fact.ts";
import { spelledNumbers } from "./number-words.ts";

const HOUR = "(?<![\\p{L}\\d.,:/])(?<hour>2[0-4]|[01]?\\d)";
const MINUTE = "(?<minute>[0-5]\\d)";
const PERIOD = "(?<period>[ap]\\. ?m\\b\\.?|[ap]m\\b)";
/** An hour or a number of minutes, in figures or in words. */
const COUNT = "\\d\\d?|\\p{L}+(?:-\\p{L}+)?";
const SPOKEN_HOUR = `(?<![\\p{L}\\d])(?<hour>${COUNT})(?![\\p{L}\\d])`;
const ON_THE_CLOCK = `${HOUR}:${MINUTE}(?::[0-5]\\d)?(?![.,:]?\\d)`;

interface Clock {
  /**
   * The ways to tell the time, the longest first. The groups are the hour, the minute, the period, and minutes that
   * lie `past` or `before` the hour.
   */
  forms: string[];
  /** Words for a number of minutes. */
  fractions: Record<string, number>;
  /** Words that put an hour into the second half of the day. */
  late: RegExp;
  /** What stands before a time, but not before a duration. */
  lead: RegExp;
}

const CLOCKS: Partial<Record<Language, Clock>> = {
  de: {
    forms: [
      `(?<!\\p{L})(?<before>halb|drei ?viertel) ${SPOKEN_HOUR}(?: uhr\\b)?`,
      `(?<!\\p{L})(?:(?<before>viertel) vor|(?<past>viertel) nach) ${SPOKEN_HOUR}(?: uhr\\b)?`,
      `(?<=\\bum )(?:(?<before>${COUNT}) vor|(?<past>${COUNT}) nach) ${SPOKEN_HOUR}(?: uhr\\b)?`,
      `${HOUR}[.:]${MINUTE}(?::[0-5]\\d)? ?(?<marker>uhr|h)\\b`,
      `${SPOKEN_HOUR} ?(?<marker>uhr)\\b(?: ${MINUTE}(?![\\d.,:]\\d| ?\\p{L}))?`,
      `${HOUR}(?<marker>uhr)\\b`,
    ],
    fractions: { halb: 30, viertel: 15, dreiviertel: 15, "drei viertel": 15 },
    late: /abend|nachmittag|nacht|mittags/,
    lead: /\b(?:um|ab|bis|gegen|von) $/,
  },
  en: {
    forms: [
      `(?<!\\p{L})(?:a )?(?:(?<past>half|quarter|${COUNT}(?= past))[ -]past|(?<before>quarter) to) ${SPOKEN_HOUR}(?: ?${PERIOD}| o['’]clock)?`,
      `(?<=\\bat )(?<before>five|ten|twenty|twenty-five) to ${SPOKEN_HOUR}(?=$|[.,;!?])`,
      `${HOUR}(?:[.:]${MINUTE}(?::[0-5]\\d)?)? ?${PERIOD}`,
      `${SPOKEN_HOUR} (?:${PERIOD}|(?<marker>o['’]clock))`,
      `(?<!\\p{L})(?:12 )?(?<hour>noon|midday|midnight)\\b`,
    ],
    fractions: { half: 30, quarter: 15 },
    late: /evening|afternoon|night/,
    lead: /\b(?:at|by|from|until|to) $/,
  },
  fr: {
    forms: [
      `${SPOKEN_HOUR} heures? (?:et (?<past>demie|quart)|moins (?:le )?(?<before>${COUNT}))(?!\\p{L})`,
      `${HOUR} ?(?<marker>h|heures?)(?: ?${MINUTE})?(?![\\p{L}\\d/])`,
      `(?<=(?:à|vers|dès) )${SPOKEN_HOUR} (?<marker>heures?)(?: (?<past>\\p{L}+(?:-cinq)?)(?=$|[.,;]))?(?!\\p{L})`,
    ],
    fractions: { demie: 30, quart: 15 },
    late: /soir|après-midi|nuit/,
    lead: /(?:à|vers|dès|avant|entre|\d ?h\d* ?(?:[-–]|et)) ?$/,
  },
  ro: {
    forms: [
      `(?<=\\b(?:ora|la) )${SPOKEN_HOUR} (?:și (?<past>jumătate|un sfert)|fără (?<before>un sfert|${COUNT}))(?!\\p{L})`,
      `(?<=(?<marker>\\bor(?:a|ele|ei)) )${SPOKEN_HOUR}(?:[.:,]${MINUTE})?`,
    ],
    fractions: { jumătate: 30, "un sfert": 15 },
    late: /sear[aă]|amiaz|noapte/,
    lead: /\b(?:la|ora|orele) $/,
  },
};
const NAMED_HOURS: Record<string, number> = { noon: 12, midday: 12, midnight: 24 };
/** What many languages write, and others copy. */
const COMMON = [`${HOUR}(?:[.:]${MINUTE})? ?(?<period>[ap]\\. ?m\\.|pm\\b|(?<=:\\d\\d ?)am$)`, `${ON_THE_CLOCK}`];
/** Without one of these a text holds no time. */
const ANY_SIGN =
  /\d|uhr|halb|viertel| vor | nach |past|quarter|clock|[ap]\.? ?m\b|noon|midday|midnight|at \p{L}+ to|heure|\bor[ae]|jumătate|fără|sfert/u;
/** The start of a range has its marker from the end, as in "8 bis 18 Uhr". */
const RANGE_START = new RegExp(`${HOUR}(?:[.:]${MINUTE})?(?= ?[-–] ?$| (?:bis|und|to|and|until|à|et) $)`, "u");

const DAY = 24 * 60;
const HALF_DAY = 12 * 60;
const patterns = new Map<Language, RegExp[]>();

function countOf(written: string | undefined, language: Language): number {
  if (written === undefined) return 0;
  const named = NAMED_HOURS[written] ?? CLOCKS[language]?.fractions[written];
  return (
    named ?? (/^\d+$/.test(written) ? Number(written) : (spelledNumbers(written, language)[0]?.value ?? Number.NaN))
  );
}

function timeOf(match: RegExpExecArray, text: string, language: Language): Time | undefined {
  const { hour, minute, period, past, before, marker } = match.groups as Record<string, string | undefined>;
  const clock = CLOCKS[language];
  const hours = countOf(hour, language);
  const minutes = countOf(minute, language) + countOf(past, language) - countOf(before, language);
  if (!(hours <= 24 && Math.abs(minutes) < 60)) return undefined;
  const hasPeriod = !!period && hours <= 12;
  const told = (hasPeriod ? (hours % 12) + (period[0] === "p" ? 12 : 0) : hours) * 60 + minutes;
  const isNamed = !!hour && hour in NAMED_HOURS;
  const isSpoken = !/^\d/.test(hour ?? "") || !!(past ?? before);
  const isEarly = !period && !isNamed && hours >= 1 && hours <= 12;
  const isLate = isEarly && !!clock?.late.test(match.input);
  const startsRange = /^ ?(?:à|[-–]) ?\d\d? ?h/.test(match.input.slice(match.index + match[0].length));
  const isLed = startsRange || !!clock?.lead.test(match.input.slice(Math.max(0, match.index - 12), match.index));
  const mayBeDuration = /^h/.test(marker ?? "") || (language === "fr" && !!past);
  return {
    ...spanOf(text, match.index, match.index + match[0].length),
    kind: "time",
    // "18 a.m." and "18 o'clock" are no times at all.
    readings:
      (period || /clock/.test(marker ?? "")) && hours > 12
        ? []
        : (isLate ? [told, told + HALF_DAY] : [told]).map((at) => at % DAY),
    parts: (match[0].match(/\d+/g) ?? []).map(Number),
    isOpen: isEarly && (isSpoken || (language === "en" && !hour?.startsWith("0"))),
    isDoubtful: isNamed || (!isLed && (mayBeDuration || !(marker ?? period ?? past ?? before))),
  };
}

function rangeStart(end: Time, text: string, small: string, language: Language): Time[] {
  const from = Math.max(0, end.start - 16);
  const match = RANGE_START.exec(small.slice(from, end.start));
  const isCutOff = match?.index === 0 && from > 0;
  const hasUnit = /\p{L}/u.test(end.text) || /\d(?: (?:bis|to|until|à) |[-–])$/.test(small.slice(from, end.start));
  const start =
    match &&
    !isCutOff &&
    hasUnit &&
    timeOf(Object.assign(match, { index: from + match.index, input: small }), text, language);
  if (!start) return [];
  // In "2 to 5 p.m." the start is in the afternoon too.
  const later = start.readings[0] + HALF_DAY;
  const readings = /m\.?$/i.test(end.text) && later < end.readings[0] ? [later] : start.readings;
  return [{ ...start, readings, isOpen: false, isDoubtful: end.isDoubtful }];
}

/** The times of day in a text with plain digits and spaces. */
export function timesIn(text: string, language: Language): Time[] {
  const small = lower(text);
  if (!ANY_SIGN.test(small)) return [];
  const forms = remember(patterns, language, () =>
    [...(CLOCKS[language]?.forms ?? []), ...COMMON].map((form) => new RegExp(form, "gu")),
  );
  const found = apart(
    forms.flatMap((form) => matchesOf(small, form).flatMap((match) => timeOf(match, text, language) ?? [])),
  );
  return apart([...found.flatMap((end) => rangeStart(end, text, small, language)), ...found]);
}

export const saysLate = (text: string, language: Language): boolean => !!CLOCKS[language]?.late.test(lower(text));

/** Whether a target's time can mean what a source's does. */
export function isSameTime(source: Time, target: Time): boolean {
  const cycle = source.isOpen || (target.isOpen && source.readings[0] < HALF_DAY + 60) ? HALF_DAY : DAY;
  return source.readings.some((reading) => target.readings.some((other) => (reading - other) % cycle === 0));
}
