import { sum } from "../../../../support/lists.ts";
import { BLANK, type Emission, type Frame } from "./frames.ts";

/** Judges a text as it grows, in nats. A state holds whatever it needs to remember. */
export interface Judge<State extends { cost: number }> {
  start: State;
  after(state: State, character: string): State;
  finalCost(state: State): number;
}

export interface Choice extends Emission {
  /** The share of the search's belief that went to readings with this character here. */
  support: number;
}

interface Prefix<State> {
  newest?: Emission;
  before?: Prefix<State>;
  state: State;
  longer: Map<number, Prefix<State>>;
  /** The weight of the path that placed the newest character. */
  placedBy: number;
}

/** The weights of a prefix's paths that end in a blank, and in its newest character. */
interface Paths {
  blank: number;
  letter: number;
}

/** Two of these can be too close for a blank between them, and then look like one that fills two frames. */
export const NARROW = "lftI";
const DOUBLING = 0.05;

const WIDTH = 12;
/** In nats behind the best. */
const HOPELESS = 10;

function emissionsOf(prefix: Prefix<unknown>): Emission[] {
  const emissions: Emission[] = [];
  for (let at: typeof prefix | undefined = prefix; at?.newest; at = at.before) emissions.push(at.newest);
  return emissions.reverse();
}

/** CTC prefix beam search over some frames, of which the first is number `first` of its line. */
export function search<State extends { cost: number }>(
  frames: Frame[],
  first: number,
  alphabet: string,
  judge: Judge<State>,
): Choice[] {
  const root: Prefix<State> = { state: judge.start, longer: new Map(), placedBy: 0 };
  let beam = new Map([[root, { blank: 1, letter: 0 }]]);
  for (const [step, candidates] of frames.entries()) {
    const next = new Map<Prefix<State>, Paths>();
    const add = (prefix: Prefix<State>, blank: number, letter: number): void => {
      const paths = next.get(prefix) ?? { blank: 0, letter: 0 };
      next.set(prefix, { blank: paths.blank + blank, letter: paths.letter + letter });
    };
    for (const [prefix, { blank, letter }] of beam) {
      for (const { index, weight, confidence } of candidates) {
        if (index === BLANK) {
          add(prefix, (blank + letter) * weight, 0);
          continue;
        }
        const isRepeat = index === prefix.newest?.index;
        if (isRepeat) add(prefix, 0, letter * weight);
        const doubling = NARROW.includes(alphabet[index]) ? DOUBLING : 0;
        const reach = (blank + (isRepeat ? doubling : 1) * letter) * weight;
        if (reach === 0) continue;
        const longer: Prefix<State> = prefix.longer.get(index) ?? {
          before: prefix,
          state: judge.after(prefix.state, alphabet[index]),
          longer: new Map(),
          placedBy: 0,
        };
        prefix.longer.set(index, longer);
        if (reach * confidence >= longer.placedBy) {
          longer.placedBy = reach * confidence;
          longer.newest = { index, frame: first + step, confidence };
        }
        add(longer, 0, reach);
      }
    }
    beam = next.size > 1 ? pruned(next) : next;
  }
  const ends = [...beam]
    .map(([prefix, { blank, letter }]) => ({
      emissions: emissionsOf(prefix),
      score: Math.log(blank + letter) - judge.finalCost(prefix.state),
    }))
    .sort((a, b) => b.score - a.score);
  const beliefs = ends.map(({ score }) => Math.exp(score - ends[0].score));
  return ends[0].emissions.map((chosen) => {
    const agrees = ({ index, frame }: Emission): boolean =>
      index === chosen.index && Math.abs(frame - chosen.frame) < 2;
    return { ...chosen, support: sum(beliefs.filter((_, at) => ends[at].emissions.some(agrees))) / sum(beliefs) };
  });
}

function pruned<State extends { cost: number }>(beam: Map<Prefix<State>, Paths>): Map<Prefix<State>, Paths> {
  const ranked = [...beam]
    .map((entry) => ({ entry, score: Math.log(entry[1].blank + entry[1].letter) - entry[0].state.cost }))
    .sort((a, b) => b.score - a.score);
  const kept = ranked.slice(0, WIDTH).filter(({ score }, at) => at === 0 || score > ranked[0].score - HOPELESS);
  return new Map(kept.map(({ entry }) => entry));
}
