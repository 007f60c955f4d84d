export const BLANK = 0;
export const SPACE = 1;

/** What a frame of four columns may show. */
export interface Candidate {
  /** In the alphabet. */
  index: number;
  /** Its probability by the picture alone. */
  confidence: number;
  /** That, lowered for a letter that the language does not use. */
  weight: number;
}

/** The likeliest first. */
export type Frame = Candidate[];

export interface Emission {
  index: number;
  frame: number;
  confidence: number;
}

/** A letter that the language does not use must beat its own letters by this many nats. */
const FOREIGN_LETTER_HANDICAP = 2.5;
/** In Greek and Cyrillic text a Latin letter is more often a twin of one of theirs than part of a name. */
const LOOK_ALIKE_HANDICAP = 1;
/** An arrow is far rarer than the dash that it resembles. */
const ARROW_HANDICAP = 3;
/** What lies this many nats behind a frame's best is not worth a thought. */
const OUT_OF_REACH = 7.5;
const MOST_CANDIDATES = 6;

export function handicapsFor(alphabet: string, letters: string | undefined): Float32Array {
  const isLatin = !/[^\p{Script=Latin}]/u.test(letters ?? "");
  return Float32Array.from(alphabet, (character) => {
    if (/[←→]/.test(character)) return ARROW_HANDICAP;
    if (letters === undefined || !/\p{L}/u.test(character) || letters.includes(character.toLowerCase())) return 0;
    if (/[a-zμ]/i.test(character)) return isLatin ? 0 : LOOK_ALIKE_HANDICAP;
    return /\p{Script=Latin}/u.test(character) ? FOREIGN_LETTER_HANDICAP : Number.POSITIVE_INFINITY;
  });
}

/** Other scripts are no candidates, but still lower the confidence. */
export function framesOf(logits: Float32Array, handicaps: Float32Array): Frame[] {
  const classes = handicaps.length;
  const frames: Frame[] = [];
  const near = new Int32Array(classes);
  for (let start = 0; start < logits.length; start += classes) {
    let top = logits[start];
    let count = 0;
    for (let index = 0; index < classes; index++) {
      if (logits[start + index] < top - OUT_OF_REACH) continue;
      near[count++] = index;
      top = Math.max(top, logits[start + index] - handicaps[index]);
    }
    const frame: Frame = [];
    let total = 0;
    for (let at = 0; at < count; at++) {
      const index = near[at];
      const lead = logits[start + index] - top;
      if (lead < -OUT_OF_REACH) continue;
      const confidence = Math.exp(lead);
      total += confidence;
      if (lead - handicaps[index] >= -OUT_OF_REACH)
        frame.push({ index, confidence, weight: Math.exp(lead - handicaps[index]) });
    }
    for (const candidate of frame) candidate.confidence /= total;
    frames.push(frame.length > 1 ? frame.sort((a, b) => b.weight - a.weight).slice(0, MOST_CANDIDATES) : frame);
  }
  return frames;
}

/** Without leading, trailing or doubled spaces. */
export function trimmed(path: Emission[]): Emission[] {
  const kept = path.filter(({ index }, at) => index !== SPACE || (path[at - 1]?.index ?? SPACE) !== SPACE);
  return kept.at(-1)?.index === SPACE ? kept.slice(0, -1) : kept;
}

/** Greedy CTC decoding. */
export function bestPath(frames: Frame[]): Emission[] {
  const path: Emission[] = [];
  for (const [frame, [{ index, confidence }]] of frames.entries()) {
    if (index === BLANK) continue;
    const newest = path.at(-1);
    if (newest?.index === index && (index === frames[frame - 1][0].index || index === SPACE))
      newest.confidence = Math.max(newest.confidence, confidence);
    else path.push({ index, frame, confidence });
  }
  return trimmed(path);
}
