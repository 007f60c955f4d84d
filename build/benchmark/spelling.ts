// Usage: node build/benchmark/spelling.ts TEXT.de TEXT.en …   Each file's extension names its language.
import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import fc from "fast-check";
import { misspelt, suggestions } from "../../main/language/spelling/index.ts";

const TYPOS = 1000;
const SUGGESTED_FOR = 100;
const LONG_WORD = 15;

function share(part: unknown[], whole: unknown[]): string {
  return `${((100 * part.length) / whole.length).toFixed(1)}%`;
}

/** A letter after the first is dropped, added, replaced or swapped with the next. */
function typos(words: string[]): { word: string; typo: string }[] {
  const slip = fc.tuple(fc.constantFrom(...words), fc.nat(99), fc.integer({ min: 97, max: 122 }), fc.nat(3));
  const typed = slip.map(([word, place, code, kind]) => {
    const at = 1 + (place % (word.length - 1));
    const tail = word.slice(at);
    const letter = String.fromCharCode(code);
    const tails = [tail.slice(1), letter + tail, letter + tail.slice(1), tail.charAt(1) + tail[0] + tail.slice(2)];
    return { word, typo: word.slice(0, at) + tails[kind] };
  });
  const changed = typed.filter(({ word, typo }) => word !== typo);
  return fc.sample(changed, { seed: 1, numRuns: TYPOS, unbiased: true });
}

for (const file of process.argv.slice(2)) {
  const language = extname(file).slice(1);
  const start = performance.now();
  await misspelt([], language);
  const loading = Math.round(performance.now() - start);
  const words = readFileSync(file, "utf8").match(/[\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*-?/gu) ?? [];
  const alarms = await misspelt(words, language);
  const underlined = new Set(alarms);
  const seeded = typos(words.filter((word) => !underlined.has(word) && /^\p{L}\p{Ll}{3,}$/u.test(word)));
  const wrong = new Set(
    await misspelt(
      seeded.map(({ typo }) => typo),
      language,
    ),
  );
  const caught = seeded.filter(({ typo }) => wrong.has(typo));
  const asked = caught.slice(0, SUGGESTED_FOR);
  const mended = [] as string[];
  for (const { word, typo } of asked) if ((await suggestions(typo, language)).includes(word)) mended.push(word);
  const [longAlarms, longWords] = [alarms, words].map((list) => list.filter(({ length }) => length >= LONG_WORD));
  const lowerCase = alarms.filter((word) => /^\p{Ll}/u.test(word));
  console.log(
    `${basename(file)}: loaded in ${loading} ms; of ${words.length} words ${share(alarms, words)} underlined,`,
    `${share(lowerCase, words)} in lower case, ${share(longAlarms, longWords)} of long ones;`,
    `${share(caught, seeded)} of typos caught, ${share(mended, asked)} with the word suggested`,
  );
}
