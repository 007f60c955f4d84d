import type { Glossary, TermUse } from "../../../../shared/glossary.ts";
import type { LanguagePair } from "../../../../shared/languages.ts";
import { isUntranslatable, type Unit } from "../../../../shared/resources.ts";
import { faultsOf } from "../../../checks/list.ts";
import { matchCase } from "../../../language/casing.ts";
import { apart } from "../../../language/facts/fact.ts";
import { plainWording } from "../../../language/plain-wording.ts";
import { clauseCut, type Range } from "../../../language/sentences.ts";
import { countWords, hasScriptOf } from "../../../language/writing.ts";
import type { Termbase } from "../../../resources/termbase/termbase.ts";
import { splice } from "../../../segments/links.ts";
import { remember } from "../../../support/lists.ts";
import { copiesCompound } from "./compounds.ts";
import { inSentences, maskedUnit } from "./examples.ts";
import { hasWords } from "./fields.ts";
import { mendEnding, mendGrammar, mendOpening, putCurrencyFirst } from "./grammar.ts";
import { type Hint, hintsInEnglish, withHints } from "./hints.ts";
import { type Draft, mask, mishapsOf, unmask } from "./masked.ts";
import { type Leg, ownConfig, passThrough } from "./model-pass.ts";
import { isFootnoteMark, type Protected, protect } from "./protect.ts";
import { cueFor, dropCue, withCue } from "./register.ts";
import { joinTranslations, type Sentence, sliceSentence, type Translation, unchanged } from "./sentence.ts";
import { isFigure, spellingOf, standInsFor, withMarksBack } from "./stand-ins.ts";
import { restoreTerms, withoutTitleCase } from "./title-case.ts";
import { maskTyped, restOf } from "./typed.ts";
import { loweredIn, restoreCapitals, usualCase } from "./usual-case.ts";

/** The embedded model was trained on 160 pieces a side, and all models start to drop clauses well before that. */
const MOST_PIECES = 150;
const USUAL_MARKS = { placeholders: "ⓐⓑⓒⓓⓔⓕⓖⓗ", hint_marks: "" };
/** Fewer words in another script than the source's are a name or a title. */
const FOREIGN_SENTENCE = 6;
const MOST_REMEMBERED = 20_000;

export interface Attempt {
  /** Lets no figure stand for itself. */
  coded?: boolean;
  beam?: number;
  seams?: Protected[];
  /** From the termbase: translations that leave the model nothing to do, or ones to suggest to it. */
  labels?: Protected[];
  hints?: Hint[];
  /**
   * Glossary terms are hinted at, where the model takes hints. Failing that, their translations are `written` into the
   * source, for the model to copy and build the sentence around; or hidden from it and `forced` in afterwards.
   */
  terms?: "written" | "forced";
}

const overlap = (a: Range, b: Range): boolean => a.start < b.end && a.end > b.start;
const isApart = (item: Range, others: Range[]): boolean => !others.some((other) => overlap(item, other));
const inOrder = (items: Protected[]): Protected[] => items.sort((a, b) => a.start - b.start);

/** Single tries at a sentence, each masked for the route's models and checked afterwards. */
export class Attempts {
  readonly pair: LanguagePair;
  readonly route: Leg[];
  readonly glossary: Glossary | undefined;
  /** Whether the sentence goes to the embedded model first. */
  readonly isOwn: boolean;
  /** Whether any model on the route knows no placeholders. */
  readonly usesStandIns: boolean;
  readonly beam: number;
  readonly #examples = new Map<string, Unit[]>();
  readonly termbase: Termbase | undefined;
  readonly #marks: { placeholders: string; hints: string; all: RegExp };

  constructor(route: Leg[], pair: LanguagePair, beam: number, glossary?: Glossary, termbase?: Termbase) {
    const { placeholders, hint_marks: hints } = route.map(ownConfig).find(Boolean) ?? USUAL_MARKS;
    this.pair = pair;
    this.route = route;
    this.glossary = glossary;
    this.isOwn = !!ownConfig(route[0]);
    this.usesStandIns = !route.every(ownConfig);
    this.beam = beam;
    this.termbase = termbase;
    this.#marks = { placeholders, hints, all: new RegExp(`[${placeholders}${hints}]`, "g") };
  }

  get tokenizer(): Leg["tokenizer"] {
    return this.route[0].tokenizer;
  }

  readonly known = (character: string): boolean =>
    !(this.#marks.placeholders + this.#marks.hints).includes(character) &&
    (this.isOwn ? this.tokenizer.knows(character) : spellingOf(character, this.tokenizer) !== undefined);

  async make(sentence: Sentence, attempt: Attempt = {}): Promise<Translation> {
    const { text } = sentence;
    const { pair, tokenizer, glossary } = this;
    const { placeholders, hints } = this.#marks;
    const { coded = false, beam = 1, seams = [], labels, terms } = attempt;
    const guarded = protect(text, pair, this.known, this.termbase?.fixed());
    const { hidden: inText, shown: uses } = this.#withTerms(text, guarded, terms);
    // A placeholder is taken for a name, so a figure is shown as it is, and put right afterwards.
    const hasPlaceholdersElsewhere = sentence.typed !== undefined || !!sentence.examples;
    const figures =
      coded || this.usesStandIns || hasPlaceholdersElsewhere ? [] : inText.filter((item) => isFigure(text, item));
    const hidden = [...inText.filter((item) => !figures.includes(item)), ...figures];
    const lettered = hidden.map((item, index) => ({ ...item, text: placeholders[index % placeholders.length] }));
    const written = terms === "written" ? uses.map((use) => this.#asTarget(text, use)) : [];
    const worded = this.isOwn && sentence.typed === undefined ? apart(plainWording(text, pair.from)) : [];
    const free = [
      ...seams.filter((seam) => isApart(seam, [...hidden, ...written])),
      ...worded.filter((edit) => isApart(edit, [...hidden, ...uses, ...seams, ...(attempt.hints ?? [])])),
    ];
    const masked = mask(text, inOrder([...lettered.slice(0, hidden.length - figures.length), ...written, ...free]));
    if (labels) return replaced(text, inOrder([...labels, ...hidden.filter((item) => isApart(item, labels))]));
    const shown = mask(text, inOrder([...lettered, ...written, ...free])).text;
    const cased = masked.text;
    masked.text = usualCase(cased, tokenizer, pair.from);
    const lowered = loweredIn(cased, masked);
    const untitled = this.isOwn && pair.from === "en" ? withoutTitleCase(masked, tokenizer) : undefined;
    const defined = untitled?.terms ?? [];
    masked.text = untitled?.text ?? masked.text;
    const isTooMuch = hidden.length > placeholders.length || tokenizer.encode(masked.text).length > MOST_PIECES;
    const hasNoWords = !hasWords(masked.text);
    const isForeign = !this.isOwn && !hasScriptOf(masked.text, pair.from);
    if (sentence.typed !== undefined && (isTooMuch || hasNoWords || isForeign)) return unchanged("");
    if (hasNoWords) return replaced(text, inText);
    if (isForeign)
      return { ...replaced(text, inText), flags: countWords(shown) < FOREIGN_SENTENCE ? [] : ["untranslated"] };
    if (isTooMuch) return this.inHalves(sentence, (half) => this.make(half, { coded, beam, terms }));

    const cue = this.isOwn && sentence.typed === undefined ? cueFor(sentence.marker, text) : "";
    const suggested = attempt.hints?.filter((hint) => isApart(hint, hidden)) ?? [];
    const firstHints = [
      ...uses.map(({ start, end, terms: [{ target }] }) => ({ start, end, target })),
      ...suggested.map((hint) => (this.route[1] ? { ...hint, target: hint.english ?? hint.target } : hint)),
    ];
    const typed = sentence.typed === undefined ? undefined : maskTyped(sentence.typed, hidden, placeholders);
    const draft = await passThrough(
      this.route,
      withCue(this.isOwn ? withHints(masked, firstHints, hints) : masked, cue),
      {
        ...sentence,
        examples: sentence.examples?.flatMap((unit) => this.#asExamples(unit)),
        typed: typed?.text,
        align: sentence.align || hidden.length + lowered.length + defined.length > 0,
      },
      this.usesStandIns ? standInsFor(text, hidden, placeholders, coded) : [],
      Math.max(beam, this.beam),
      (english) => withHints(mask(english, []), hintsInEnglish(english, suggested), hints),
    );
    if (typed) return restOf(draft, typed, hidden, this.#marks);
    dropCue(draft, cue);
    if (figures.length > 0) withMarksBack(draft, standInsFor(text, hidden, placeholders, false).slice(-figures.length));
    // The model often drops a footnote mark and nothing else, and the alignment says where it goes.
    const dropped = lettered.filter((item) => isFootnoteMark(text, item) && !draft.text.includes(item.text));
    const expected = dropped.reduce((rest, mark) => rest.replace(mark.text, ""), shown);
    const flags = [
      ...new Set([...faultsOf(expected, draft.text, pair), ...mishapsOf(expected, draft, this.#marks.all)]),
    ];
    if (pair.from === "de" && copiesCompound(shown, draft.text, seams, tokenizer)) flags.push("copied");
    mendOpening(shown, draft, pair.to);
    // A lettered German item may start with a capital only because it starts with a noun.
    if (!cue || /\d/.test(cue)) draft.text = matchCase(shown, draft.text, pair.to);
    if (this.isOwn) mendGrammar(draft, pair.to);
    restoreCapitals(draft, lowered, pair.to);
    restoreTerms(draft, defined, pair.to);
    if (this.isOwn) mendEnding(text, draft);
    if (pair.from !== "th") dropSurplusStop(text, draft);
    unmask(draft, text, hidden, this.#marks);
    if (pair.to === "en") putCurrencyFirst(draft);
    if (glossary?.missing(text, draft.text).some((use) => uses.some(({ start }) => start === use.start)))
      flags.push("term");
    else if (glossary?.forbidden(text, draft.text).length) flags.push("term");
    return { text: draft.text, links: draft.links, flags, score: draft.score, rating: draft.rating };
  }

  async inHalves(sentence: Sentence, translate: (half: Sentence) => Promise<Translation>): Promise<Translation> {
    const cut = clauseCut(sentence.text);
    if (cut === undefined) return unchanged(sentence.text, ["untranslated", "length"]);
    const rest = sentence.text[cut] === " " ? cut + 1 : cut;
    const [head, tail] = await Promise.all(
      [sliceSentence(sentence, 0, cut), sliceSentence(sentence, rest)].map(translate),
    );
    return joinTranslations([
      { at: 0, translation: head },
      { at: rest, translation: tail },
    ]);
  }

  /** A term that the model sees can be inflected. One that stands alone, or that it cannot spell or carry through English, is hidden. */
  #withTerms(text: string, guarded: Protected[], way: Attempt["terms"]): { hidden: Protected[]; shown: TermUse[] } {
    const uses = (this.glossary?.find(text) ?? []).filter((use) => !guarded.some((item) => overlap(item, use)));
    const mayShow = ({ start, end, terms: [{ source, target }] }: TermUse): boolean =>
      !isUntranslatable({ source, target }) &&
      ((!this.isOwn && !way) || [...target].every((letter) => letter === " " || this.known(letter))) &&
      (hasWords(text.slice(0, start) + text.slice(end)) || source.length !== end - start);
    const shown = way === "forced" || (this.isOwn && this.route.length > 1) ? [] : uses.filter(mayShow);
    const forced = uses.filter((use) => !shown.includes(use)).map((use) => this.#asTarget(text, use));
    return { hidden: inOrder([...guarded, ...forced]), shown };
  }

  #asExamples(unit: Unit): Unit[] {
    if (this.#examples.size > MOST_REMEMBERED) this.#examples.clear();
    const hiddenIn = (text: string): Protected[] =>
      this.usesStandIns ? [] : protect(text, this.pair, this.known, this.termbase?.fixed());
    return remember(this.#examples, `${unit.source}\n${unit.target}`, () =>
      inSentences(unit, this.pair).map((own) => maskedUnit(own, hiddenIn, this.#marks.placeholders)),
    );
  }

  #asTarget(text: string, { start, end, terms: [{ target }] }: TermUse): Protected {
    return { start, end, text: start === 0 ? matchCase(text, target, this.pair.to) : target };
  }
}

/** Models like to end a heading or a clause with a full stop. */
function dropSurplusStop(source: string, draft: Draft): void {
  if (/[\p{L}\p{M}\p{N},，、]$/u.test(source) && /(?<!\b\p{L}{1,3}|\.)\.$|[。।]$/u.test(draft.text))
    splice(draft, draft.text.length - 1, draft.text.length, /[,，、]$/.test(source) ? "," : "");
}

/** A translation that needs no model. */
function replaced(text: string, replacements: Protected[]): Translation {
  const links = Array.from({ length: text.length }, (_, at) => ({
    start: at,
    end: at + 1,
    sources: [{ at, weight: 1 }],
    verbatim: true,
  }));
  const result: Translation = { text, links, flags: [] };
  for (const item of replacements.toReversed()) {
    splice(result, item.start, item.end, item.text, { sources: [{ at: item.start, weight: 1 }], verbatim: true });
  }
  return result;
}
