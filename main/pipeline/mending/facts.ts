import { ATOM } from "../../../shared/segment.ts";
import type { FactChanges } from "../../checks/facts/compare.ts";
import { EXACT_AMOUNT } from "../../checks/facts/figures.ts";
import type { Draft } from "../../engines/engine.ts";
import type { Edit } from "../../language/conventions.ts";
import { type Fact, spansOf } from "../../language/facts/fact.ts";
import { plainly } from "../../language/facts/find.ts";
import { isSameTime, timesIn } from "../../language/facts/times.ts";
import { writeFact, writePlainly } from "../../language/facts/write.ts";
import type { Change, Mender } from "./mender.ts";

const harmOf = ({ lost, stray }: FactChanges): number => 2 * lost.length + stray.length;

/** All times of a sentence are written one way, so if one is lost they all count as lost. */
function withOtherTimes(lost: Fact[], { source, pair }: Mender): Fact[] {
  if (!lost.some(({ kind }) => kind === "time")) return lost;
  const times = timesIn(plainly(source), pair.from).filter(({ isDoubtful }) => !isDoubtful);
  return [...lost, ...times.filter(({ start }) => !lost.some((fact) => fact.start === start))];
}

/** The same facts in figures and on a clock of 24 hours. An engine that sees them can still fit the sentence to them. */
function plainer(lost: Fact[], mender: Mender): Change[] {
  const { source, pair } = mender;
  return withOtherTimes(lost, mender).flatMap((fact): Change[] => {
    const exact = EXACT_AMOUNT.exec(source.slice(0, fact.start));
    if (exact) return [{ start: exact.index, end: fact.start, text: "in Höhe von " }];
    const plain = writePlainly(fact, pair.from);
    return plain ? [plain] : [];
  });
}

function replacing({ start, end, text }: Fact, by: Fact, { source, target, pair }: Mender): Edit {
  // The full stop of "p.m." may be the sentence's too.
  const stop = end === target.length && text.endsWith(".") && source.endsWith(".") ? "." : "";
  const written = writeFact(by, pair) + stop;
  return { start, end, text: target[end] === "." || stop ? written.replace(/(?<=m)\.(?=\.?$)/, "") : written };
}

/** Where one figure has plainly taken another's place. */
function inPlace({ lost, stray }: FactChanges, mender: Mender): Draft | undefined {
  const isOneForOne = lost.length === stray.length && lost.every(({ kind }, at) => kind === stray[at].kind);
  if (!isOneForOne || (lost.length > 1 && lost.some(({ kind }) => kind !== "time"))) return undefined;
  return mender.edited(stray.map((fact, at) => replacing(fact, lost[at], mender)));
}

/** One sentence must not have "8 am" beside "18:00". */
function withTimesAlike(mender: Mender): Draft {
  const { source, target, pair } = mender;
  const originals = timesIn(plainly(source), pair.from).filter(({ isDoubtful }) => !isDoubtful);
  return mender.edited(
    timesIn(plainly(target), pair.to).flatMap((time) => {
      const original = originals.find((other) => isSameTime(other, time));
      return original ? replacing(time, original, mender) : [];
    }),
  );
}

function hidden(facts: Fact[], mender: Mender): Change[] {
  const { source, pair } = mender;
  const changes = withOtherTimes(facts, mender).map((fact) => {
    const text =
      fact.kind === "code" || fact.kind === "name" ? source.slice(fact.start, fact.end) : writeFact(fact, pair);
    return { start: fact.start, end: fact.end, text, hidden: true };
  });
  return changes.filter(({ text }) => !text.includes(ATOM));
}

/** Gets a source's lost facts into the draft: by asking again in plainer words, and then by rule. */
export async function mendFacts(mender: Mender): Promise<void> {
  let changes = mender.factsIn(mender.draft);
  const improves = (draft: Draft): boolean => {
    const found = mender.factsIn(draft);
    const isBetter = harmOf(found) < harmOf(changes);
    if (isBetter) changes = found;
    return isBetter;
  };
  const retry = async (tried: Change[]): Promise<void> => {
    if (tried.length > 0) await mender.retry({ changes: tried }, improves);
  };
  if (harmOf(changes) === 0) return;
  const hadLostTime = changes.lost.some(({ kind }) => kind === "time");
  await retry(plainer(changes.lost, mender));
  const edited = changes.lost.length > 0 && inPlace(changes, mender);
  if (edited && improves(edited)) mender.draft = edited;
  // Hiding some facts can cost the sentence others.
  for (let round = 0, harm = Number.POSITIVE_INFINITY; round < 2 && harmOf(changes) < harm; round++) {
    harm = harmOf(changes);
    await retry(hidden(changes.lost, mender));
  }
  // A figure that was made up or doubled comes from one that the engine saw.
  if (changes.stray.length > 0) {
    const figures = spansOf(mender.source, /(?<![\p{L}\d.,])\d+(?![\p{L}\d]|[.,]\d)/gu);
    await retry(figures.map((figure) => ({ ...figure, hidden: true })));
  }
  if (hadLostTime) mender.draft = withTimesAlike(mender);
}
