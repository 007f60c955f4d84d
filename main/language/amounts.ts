import type { LanguagePair } from "../../shared/languages.ts";

const SCALES: [string, number][] = [
  ["百|백", 1e2],
  ["千|천|thousand|tausend|тыс|हज़?ार", 1e3],
  ["万|萬|만", 1e4],
  ["लाख", 1e5],
  ["करोड़?", 1e7],
  ["亿|億|억", 1e8],
  ["billion(?!en)|mil+[ij]ard|mrd|миллиард|млрд|अरब", 1e9],
  ["mil+[ij]?[oó]n|milh|mio|миллион|млн|मिलियन", 1e6],
  ["兆|조(?= ?(?:\\d|원|달러))|trillion|billionen", 1e12],
];
const SCALE = SCALES.map(([words]) => words).join("|");
const PART = `(\\d+(?:[.,]\\d+)*) ?多?((?:${SCALE})+)[\\p{LC}]*`;

/** Such as "1.5 million" and "1億2000万", and the number of a month, which other languages write as a name. */
export const RECOUNTED = new RegExp(
  `(?:${PART}(?: ?(?=\\d+ ?(?:${SCALE})))?)+|\\d{1,2} ?[月월]|tháng \\d{1,2}(?!\\d)`,
  "giu",
);

/** These count in ten thousands or in lakhs, so that a right translation of an amount has other digits. */
export const recounts = ({ from, to }: LanguagePair): boolean =>
  [from, to].some((language) => ["zh", "ja", "ko", "hi", "mr", "vi"].includes(language));

function worthOf(amount: string): number {
  let total = 0;
  let largest = 0;
  for (const [, figure, words] of amount.matchAll(new RegExp(PART, "giu"))) {
    const factors = [...words.matchAll(new RegExp(SCALE, "giu"))].map(
      ([word]) => SCALES.find(([forms]) => new RegExp(`^(?:${forms})$`, "iu").test(word))?.[1] ?? 1e12,
    );
    const number = Number(figure.replace(/[.,](?=\d{3}\b)/g, "").replace(",", "."));
    const scale = factors.reduce((a, b) => a * b);
    // In 2千5百万 the last scale is that of all before it.
    total =
      largest > 0 && scale > largest ? total * factors[factors.length - 1] + number * scale : total + number * scale;
    largest = Math.max(largest, scale);
  }
  return Math.round(total);
}

/** The zeros of the scripts that have digits of their own: Arabic, Persian, Devanagari, Thai and full-width. */
const ZEROS = [0x660, 0x6f0, 0x966, 0xe50, 0xff10];

export function withPlainDigits(text: string): string {
  return text.replace(/[^\P{Nd}0-9]/gu, (digit) => {
    const value = ZEROS.map((zero) => digit.charCodeAt(0) - zero).find((above) => above >= 0 && above < 10);
    return String(value ?? digit);
  });
}

/** Writes amounts out in digits and drops the numbers of months, so that two languages' figures can be compared. */
export const withPlainAmounts = (text: string): string =>
  text.replace(RECOUNTED, (amount) => ` ${worthOf(amount) || ""} `);
