import { capitalise, isInCapitals } from "../../../language/casing.ts";
import { isProperNoun } from "../../../language/lexicon.ts";
import { findQuotes } from "../../../language/quotes.ts";
import type { Range } from "../../../language/sentences.ts";
import type { TermLanguage } from "../../../resources/termbase/entries.ts";
import type { Termbase } from "../../../resources/termbase/termbase.ts";
import { last } from "../../../support/lists.ts";
import { type GlossWord, GlossWords } from "./gloss-words.ts";
import type { Protected } from "./protect.ts";

interface Grammar {
  /** What ties one noun to the next, each as `source=English`. A dish has its own after a slash. */
  joints: Map<string, string[]>;
  article: RegExp;
  /** Words of a clause that are spelt like a noun or an adjective. */
  clause: RegExp;
  /** The adjectives that come before their noun, where the others follow it. */
  leading?: RegExp;
}

const jointsOf = (list: string): Grammar["joints"] =>
  new Map(list.split(/,\s+/).map((joint) => [joint.split("=")[0], joint.split("=")[1].split("/")]));

const GRAMMARS: Partial<Record<TermLanguage, Grammar>> = {
  de: {
    joints: jointsOf(`und=and, u.=and, sowie=and, oder=or, bzw.=or, mit=with, ohne=without, für=for, in=in, im=in,
      von=of, vom=of/from the, der=of, des=of, eines=of a, einer=of a, aus=from, auf=on, an=to/with, am=on, zur=for,
      zum=for, bei=for, gegen=against, pro=per, je=per, inkl.=incl., zzgl.=plus, dazu=with, durch=by, zwischen=between`),
    article: /^(?:de[mnrs]|die|das|eine?[mnr]?)$/,
    clause: /^(?:bitte|nicht|kein\w*|sie|ihr\w*|sein\w*|mein\w*|dies\w*|alle\w*|es|ich)$/,
  },
  fr: {
    joints: jointsOf(`et=and, ou=or, avec=with, sans=without, pour=for, de=of, d'=of, du=of, des=of, en=in, sur=on,
      dans=in, à=to/with, au=to/with, aux=to/with, par=per, contre=against, entre=between`),
    article: /^(?:les?|la|l'|une?|son|sa|ses)$/,
    clause: /^(?:est|sont|a|ont|été|être|ne|n'|pas|plus|non|si|se|s'|qui|que|qu'|ce\w{0,3}|[nv]ous|tou\w+|bien|y)$/,
    leading: /^(?:petit|grand|gros|bon|nouve|autre|premi|derni|jeune|mini|double|faible|haut|fin|ancien)/,
  },
  ro: {
    joints: jointsOf(`și=and, şi=and, sau=or, cu=with, fără=without, pentru=for, de=of, din=of, în=in, pe=on,
      privind=concerning`),
    article: /^(?:un|o)$/,
    clause: /^(?:este|sunt|a|au|nu|se|să|că|care|mai)$/,
  },
};

const TOKEN = /[\p{L}\d]+(?:-[\p{L}\d]+)*(?:['’](?=\p{L}))?/gu;
/** Figures, acronyms and units. */
const CODE = /\d|^\p{Lu}{1,4}$|^[kcm]?[mgl]$/u;
const LONGEST = 24;
const LONGEST_GROUP = 4;
/** German accounts name a total before or after its subject. */
const TOTAL = /^(?:summe|gesamt|insgesamt)$/i;

/** A phrase in English, as the stretches of its source that change, and the words that it was made of. */
export interface Gloss {
  labels: Protected[];
  words: GlossWord[];
  /** Whether it heads the sum of an account. */
  isTotal: boolean;
  /** Whether it leaves a word as it is only because no list has it. */
  hasUnknown: boolean;
}

const targetsOf = (words: GlossWord[]): string[] => words.map(({ target }) => target);

/** German adjectives precede their noun as English ones do, and a second noun says what the first is of. */
function germanGroup(words: GlossWord[], text: string): string {
  const total = words.find(({ start, end }) => TOTAL.test(text.slice(start, end)));
  const others = words.filter((word) => word !== total);
  const parts = others.map(({ target, kind }, index) => {
    const opensSecond =
      others[index - 1]?.kind === "noun" && kind !== "name" && kind !== "phrase" && target !== "style";
    return opensSecond && others.slice(index).some((word) => word.kind === "noun") ? `of ${target}` : target;
  });
  return [...(total ? ["total"] : []), ...parts].join(" ");
}

/** What follows a French or Romanian noun precedes the English one, in the reverse order. */
function romanceGroup(words: GlossWord[], leading?: RegExp): string {
  const phrase = words.findIndex(({ kind }) => kind === "phrase");
  const [own, after] = phrase < 0 ? [words, []] : [words.slice(0, phrase), words.slice(phrase)];
  const first = Number(own.length > 1 && !!leading?.test(own[0].source.toLowerCase()) && own[0].kind === "adjective");
  const isNamed = own.slice(first).every(({ kind }) => kind === "name");
  return targetsOf([
    ...own.slice(0, first),
    ...(isNamed ? own.slice(first) : own.slice(first).reverse()),
    ...after,
  ]).join(" ");
}

/**
 * Translates a phrase without a verb word by word, as dishes, accounts and lists of ingredients are written. The model
 * has seen few such, and drops or garbles their words even when they are suggested. Nothing, unless every word is known.
 * What the model has `drafted` for a word goes before the lists.
 */
export function glossOf(
  text: string,
  intoEnglish: Termbase,
  fields: () => readonly string[],
  drafted: (word: Range) => string | undefined,
): Gloss | undefined {
  const grammar = GRAMMARS[intoEnglish.from];
  const tokens = [...text.matchAll(TOKEN)];
  const isSentence = /[!?]$/.test(text) || (/\p{L}{5}\.$/u.test(text) && text.split(",").length < 3);
  if (!grammar || isSentence || tokens.length > LONGEST) return undefined;
  const known = new GlossWords(text, intoEnglish, fields());
  const groups: GlossWord[][] = [];
  const joints: (Range & { targets: string[] })[] = [];
  let reached = 0;
  let articles = 0;
  for (const { 0: written, index: start } of tokens) {
    if (start < reached) continue;
    const range = { start, end: start + written.length };
    const small = written.toLowerCase().replace("’", "'");
    const joint = joints.at(-1);
    const followsJoint = joint?.end === reached && start - reached < 2;
    const continues = groups.length > 0 && text.slice(last(last(groups)).end, start) === " ";
    const abbreviated = text[range.end] === "." ? grammar.joints.get(`${small}.`) : undefined;
    const targets = abbreviated ?? grammar.joints.get(small);
    const term = known.term(range, true);
    if (!term && followsJoint && grammar.article.test(small)) {
      // Articles are few in a dish or a list, and many in what is part of a sentence.
      if (!known.isDish && ++articles > 1) return undefined;
      reached = joint.end = range.end;
    } else if (!term && targets) {
      // At the start, a French or German "of" is an article.
      if (groups.length === 0 && /^of/.test(targets[0])) return undefined;
      reached = range.end + Number(!!abbreviated);
      joints.push({ start, end: reached, targets });
    } else if (!term && (grammar.article.test(small) || grammar.clause.test(small))) return undefined;
    else if (term || !CODE.test(written) || (isInCapitals(text) && /^\p{L}{3}/u.test(written))) {
      const leads = !continues && !!grammar.leading?.test(small) && /^ \p{L}{3}/u.test(text.slice(range.end));
      const followsNoun = continues && last(groups).some(({ kind }) => kind === "noun");
      const word = term ?? known.word(range, followsNoun || leads);
      if (!word) return undefined;
      const own = term || word.kind === "name" || word.field === "food" ? undefined : drafted(range);
      if (own) Object.assign(word, { target: own, isRough: false });
      if (continues) last(groups).push(word);
      else groups.push([word]);
      reached = word.end;
    }
  }
  const words = groups.flat();
  const isNoNounGroup = (group: GlossWord[]): boolean =>
    group.length > LONGEST_GROUP || (group.length > 1 && group.every(({ kind }) => kind === "adjective"));
  if (groups.some(isNoNounGroup)) return undefined;
  if (words.filter(({ kind }) => kind === "name").length * 2 > words.length || words.length === 0) return undefined;
  const labels = [
    ...groups.map((group) => ({
      start: group[0].start,
      end: last(group).end,
      text: intoEnglish.from === "de" ? germanGroup(group, text) : romanceGroup(group, grammar.leading),
    })),
    ...findQuotes(text).map(({ at, opens }) => ({
      start: at - Number(!opens && text[at - 1] === " "),
      end: at + 1 + Number(opens && text[at + 1] === " "),
      text: opens ? "“" : "”",
    })),
    ...joints.map(({ start, end, targets }) => ({
      start,
      end,
      text: (known.isDish ? last(targets) : targets[0]) + (/\p{L}/u.test(text[end] ?? "") ? " " : ""),
    })),
  ].sort((a, b) => a.start - b.start);
  const first = labels.find(({ start }) => start === text.search(/\p{L}/u));
  if (first && /\p{Lu}/u.test(text[first.start])) first.text = capitalise(first.text);
  if (isInCapitals(text)) for (const label of labels) label.text = label.text.toUpperCase();
  const isTotal = words[0].start === 0 && TOTAL.test(text.slice(0, words[0].end));
  return {
    labels,
    words: words.filter(({ kind }) => kind !== "name"),
    isTotal: isTotal && groups[0].length > 1,
    hasUnknown: words.some(({ kind, source }) => kind === "name" && !isProperNoun(source)),
  };
}
