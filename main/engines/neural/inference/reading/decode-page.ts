import { best, range, sum } from "../../../../support/lists.ts";
import { NARROW, search } from "./beam.ts";
import { BLANK, bestPath, type Emission, type Frame, SPACE, trimmed } from "./frames.ts";
import { codeJudge, proseJudge } from "./judges.ts";
import { PageLanguage } from "./page-language.ts";
import { PageShapes } from "./page-shapes.ts";

export interface LineFrames {
  frames: Frame[];
  featuresAt(frame: number): Float32Array;
}

/** The frames between two sure spaces: a word, as a rule. */
interface Stretch {
  line: LineFrames;
  first: number;
  frames: Frame[];
  path: Emission[];
  /** The first character after it in its line, or a space at the end. */
  following: string;
  isCode: boolean;
  isSettled: boolean;
}

const SURE = 0.99;
/** Some faces have one shape for each of these, so the reader's certainty about them is worth only so much. */
const TWINS = ["1lI", "1i", "0O", "0o", "J/"];
const TWIN_WEIGHT = 0.02;
/** A digit among small letters, a capital after one, an l or its twin after capitals, or a letter in a figure. */
const OUT_OF_PLACE = /\p{Ll}[01I]|[01]\p{Ll}|\p{Lu}{2}(?:l|I\.)|\/\d+J\p{Lu}|\d[lIOo]+[.,]?\d/u;

const textOf = (path: Emission[], alphabet: string): string => path.map(({ index }) => alphabet[index]).join("");

/** Only a 0, a 1 or an unsure digit among several small letters may be a misread letter of a word. */
function isCode(path: Emission[], alphabet: string): boolean {
  const text = textOf(path, alphabet);
  const hasPlainDigit = path.some(({ confidence }, at) => /[2-9]/.test(text[at]) && confidence > 0.8);
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  const small = text.match(/\p{Ll}/gu)?.length ?? 0;
  return hasPlainDigit || letters === 0 || (/\d/.test(text) && small < 2);
}

function withTwins(frame: Frame, alphabet: string): Frame {
  const [{ index: read, weight }] = frame;
  const twins = [...TWINS.filter((group) => group.includes(alphabet[read])).join("")].map((twin) =>
    alphabet.indexOf(twin),
  );
  const missing = new Set(twins.filter((twin) => !frame.some(({ index }) => index === twin)));
  return [...frame, ...[...missing].map((index) => ({ index, confidence: 0, weight: 0 }))].map((one) =>
    twins.includes(one.index) ? { ...one, weight: Math.max(one.weight, TWIN_WEIGHT * weight) } : one,
  );
}

function stretchesOf(line: LineFrames, alphabet: string): Stretch[] {
  const cuts = line.frames.flatMap(([{ index, confidence }], at) => (index === SPACE && confidence > SURE ? at : []));
  return [-1, ...cuts].map((cut, at) => {
    const first = cut + 1;
    const frames = line.frames.slice(first, cuts[at]);
    const path = bestPath(frames).map((emission) => ({ ...emission, frame: first + emission.frame }));
    const isRival = (index: number, step: number): boolean =>
      index !== BLANK && [-1, 0, 1].every((side) => line.frames[first + step + side]?.[0].index !== index);
    const hasRivals = frames.some((frame, step) =>
      frame.some(({ index, weight }) => weight > 1 - SURE && isRival(index, step)),
    );
    const mayBeDoubled = frames.some(
      ([{ index }], step) => NARROW.includes(alphabet[index]) && frames[step + 1]?.[0].index === index,
    );
    const isOdd = OUT_OF_PLACE.test(textOf(path, alphabet));
    return {
      line,
      first,
      frames: isOdd ? frames.map((frame) => withTwins(frame, alphabet)) : frames,
      path,
      following:
        alphabet[line.frames.find(([{ index }], frame) => frame > cuts[at] && index > SPACE)?.[0].index ?? SPACE],
      isCode: isCode(path, alphabet),
      isSettled: !isOdd && !mayBeDoubled && !hasRivals && path.every(({ confidence }) => confidence > SURE),
    };
  });
}

/** What the picture may show between the chosen characters, such as a smudged letter or a faint point, casts doubt on the nearest. */
function doubtOmissions({ line, first, frames, path }: Stretch): void {
  const marks = path.filter(({ index }) => index !== SPACE);
  for (const frame of range(frames.length).map((step) => first + step)) {
    if (marks.some((mark) => mark.frame === frame)) continue;
    const chosen = path.filter((emission) => Math.abs(emission.frame - frame) <= 2).map(({ index }) => index);
    const explained = line.frames[frame].filter(
      ({ index }) => index === BLANK || index === SPACE || chosen.includes(index),
    );
    const nearest = best(marks, (mark) => -Math.abs(mark.frame - frame));
    if (nearest) nearest.confidence = Math.min(nearest.confidence, sum(explained.map(({ confidence }) => confidence)));
  }
}

function reconsider(stretch: Stretch, frames: Frame[], language: PageLanguage, alphabet: string): void {
  const { line, first, isCode, following } = stretch;
  const choices = isCode
    ? search(frames, first, alphabet, codeJudge)
    : search(frames, first, alphabet, proseJudge(language, first === 0, following));
  // The language can say which letter a clear shape is, but it makes no shape clearer, and vouches for no digit.
  stretch.path = choices.map(({ index, frame, confidence, support }) => {
    const isSpelt = !isCode && /\p{L}/u.test(alphabet[index]);
    const clarity = Math.max(confidence, line.frames[frame][0].confidence);
    return { index, frame, confidence: isSpelt ? Math.min(support, clarity) : confidence };
  });
  doubtOmissions(stretch);
  stretch.isSettled = choices.every(({ support }) => support > SURE);
}

/** At a low resolution all high quotes look alike, but only one closes a low one. */
function withQuotesClosed(paths: Emission[][], alphabet: string): Emission[][] {
  let isOpen = false;
  for (const emission of paths.flat()) {
    const sign = alphabet[emission.index];
    if (isOpen && sign === '"') emission.index = alphabet.indexOf("“");
    if (/[„“”"]/.test(sign)) isOpen = sign === "„";
  }
  return paths;
}

/**
 * Reads a page's lines together. Words that the picture leaves in doubt are searched with the language;
 * those still in doubt, once more with the shapes of the page's settled characters.
 */
export function decodePage(lines: LineFrames[], alphabet: string, letters: string | undefined): Emission[][] {
  const byLine = lines.map((line) => stretchesOf(line, alphabet));
  const stretches = byLine.flat();
  const sureWords = stretches.flatMap(({ path, isSettled }) =>
    isSettled ? (textOf(path, alphabet).match(/\p{L}{2,}/gu) ?? []) : [],
  );
  const language = new PageLanguage(sureWords, letters);
  for (const stretch of stretches) if (!stretch.isSettled) reconsider(stretch, stretch.frames, language, alphabet);

  const shapes = new PageShapes();
  for (const { path, line, isSettled } of stretches)
    if (isSettled) for (const emission of path) shapes.learn(emission, line.featuresAt);
  for (const stretch of stretches) {
    if (stretch.isSettled) continue;
    const { frames, first, line } = stretch;
    const reweighed = frames.map((frame, step) => shapes.reweighed(frame, line.featuresAt(first + step)));
    if (reweighed.some((frame, step) => frame !== frames[step])) reconsider(stretch, reweighed, language, alphabet);
  }

  const paths = byLine.map((own) => {
    const spaceBefore = ({ first, line }: Stretch): Emission[] =>
      first > 0 ? [{ index: SPACE, frame: first - 1, confidence: line.frames[first - 1][0].confidence }] : [];
    return trimmed(own.flatMap((stretch) => [...spaceBefore(stretch), ...stretch.path]));
  });
  return withQuotesClosed(paths, alphabet);
}
