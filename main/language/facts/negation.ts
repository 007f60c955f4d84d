import type { Language } from "../../../shared/languages.ts";
import { once } from "../../support/lists.ts";
import { lower } from "../casing.ts";
import type { Edit } from "../conventions.ts";
import { isEveryday } from "../lexicon.ts";
import { matchesOf, type Span, spansOf } from "./fact.ts";

interface Grammar {
  /** Words that negate, less the idioms in which they do not. */
  plain: string;
  /** Words that a negation may have become, or have come from. */
  implied: string;
  /** Words that negate their first group by an affix. Where the group is no word, the affix is none. */
  affixed: string;
  /** Says a word's negation apart from it. */
  apart(stem: string): string;
}

const GRAMMARS: Partial<Record<Language, Grammar>> = {
  de: {
    plain:
      "nicht(?! (?:nur|zuletzt|wahr|einmal|mehr als|weniger als|später|selten))|nie|niemals|kein(?:e[rsmn]?|esfalls|eswegs|erlei)?|nichts|niemand(?:e[mn])?|nirgend\\p{L}+|weder",
    implied:
      "nicht\\p{L}*|nein|ohne|kaum|nur|erst|bloß|(?<!ein )wenig\\p{L}*|selten|außer\\p{L}*|(?:an)?statt|lediglich|allein|höchstens|mindestens|spätestens|frühestens|egal|falsch\\p{L}*|schwer|nix|null|noch|gegen|dagegen|aus|sonst|anders|ander[e]?nfalls|\\p{L}*(?:fehl|mangel|verbot|verbiet|untersag|weiger|lehn|verzicht|vermeid|hinder|scheiter|versäum|versag|bestreit|bestritt|leugn|vernein|ausgeschlossen|ausschließ|widerspr|zweifel|unterlass|entf[aä]ll|ignorier|vergess|vergeb|schweig|frei)\\p{L}*|(?:un(?!ter|ser|ion|iv)|miss|in(?=\\p{L}+(?:bel|bl|iv|ent|il|ekt))|il|irr)\\p{L}{4,}|\\p{L}{3,}los\\p{L}{0,3}",
    affixed: "(?:un|nicht-?|in(?=\\p{L}+(?:bel|bl|iv|ent|il)))(\\p{Ll}{4,})",
    apart: (stem) => `nicht ${stem}`,
  },
  en: {
    plain:
      "not(?! (?:only|just|least|until|even|more than|less than|later))|\\p{L}+n['’]t|cannot|no(?![.,!]| ?(?:[:#]|$)| (?:\\d|later|more than|less|matter|doubt|wonder))|never|none|nothing|nobody|nowhere|neither",
    implied:
      "not|no|nor|non\\p{L}*|\\p{L}+nt(?<=(?:do|ca|wo|did|does|is|was|have|has|would|could)nt)|without|hardly|barely|scarcely|rarely|seldom|only|just|few\\p{L}*|(?<!a )little|less|least|most|until|till|yet|still|except\\p{L}*|instead|rather|far from|ambiguous|out|off|away|against|anything but|whatever|otherwise|wrong\\p{L}*|false\\p{L}*|hard|difficult|loath|reluctant|resistant|zero|nil|free|beyond|outside|(?:fail|lack|miss|absen|refus|reject|den[yi]|declin|avoid|prevent|prohibit|forbid|ban|exclu|stop|ceas|refrain|doubt|ignor|oppos|struggl|remain|omit|neglect|waive|exempt|preclud)\\p{L}*|\\p{L}{3,}less\\p{L}{0,4}|un(?!der|i[tofvq])\\p{L}{4,}|(?:dis|mis)(?!cuss|trict|tan|play|tribut|cover|sion)\\p{L}{3,}|i[nmlr]\\p{L}{2,}(?:bl[ey]|bility|ate|ive|[ae]nt|al|ect|id|ite|ete|ure|ous)(?<!important|international|individual|industrial|internal|initial|incident|investment|instrument|indicate|immediate)(?:ly)?",
    // Elsewhere dis- does not mean "not": to dissolve is not the opposite of to solve.
    affixed:
      "(?:un(?=\\p{L}+(?:ble|ed|al|ive|ful|ant|ent|ar|ain|fe|air|ue|py|ware|likely|willing|fit|well)\\b)|non-?|dis(?=agree|approv|lik|satisf|allow|obey|honest|trust|believ|similar|loyal|continu))(\\p{Ll}{3,})",
    apart: (stem) =>
      /^(?:agree|approve|like|allow|obey|trust|believe|continue)$/.test(stem)
        ? `do not ${stem}`
        : /^(?:agree|approve|like|allow|obey|trust|believe|continue)s$/.test(stem)
          ? `does not ${stem.slice(0, -1)}`
          : `not ${stem}`,
  },
  fr: {
    plain:
      "(?<!(?:un|le|des|les|de|du|premiers?|grands?) )pas(?! (?:seulement|uniquement|moins|à pas|que))|(?<!(?:que|à|si) )jamais|aucune?|rien(?! que)|nullement",
    implied:
      "ne|ni|n(?=['’])|pas|non|sans|guère|peu|nul\\p{L}*|personne|jamais|seul\\p{L}*|uniquement|sauf|hors|moins|peine|contre|lieu|plutôt|loin|mal|faux|fausse|(?:manqu|absen|refus|rejet|interdi|évit|empêch|exclu|échou|échec|ignor|défaut|cess|nié|oppos|dépourvu|dispens|exempt|gratuit)\\p{L}*|(?:i[nmlr]|dés?|mé)\\p{L}{2,}(?:bles?|ée?s?|[ae]nte?s?|ale?s?|aux|ifs?|ives?|iles?|ue?s?|ctes?|ct|ète|et|aines?|ain|ord)(?<!importante?s?|internationale?s?)",
    affixed: "(?:non-|i[nmlr](?=\\p{L}+(?:bles?|ée?s?|[ae]nte?s?|ifs?|ives?)(?!\\p{L})))(\\p{Ll}{4,})",
    apart: (stem) => `non ${stem}`,
  },
  ro: {
    plain: "nu(?! (?:numai|doar|mai târziu))|n(?=-\\p{L})|niciodată|nici ?(?:un|o)|nimic|nimeni|nicăieri",
    implied:
      "nu|nici\\p{L}*|fără|deloc|doar|numai|abia|puțin\\p{L}*|decât|până|încă|afar\\p{L}*|loc|non|(?:lips|refuz|resping|respins|interzi|evit|împiedic|exclu|excep|eșu|eșec|neg|greșit)\\p{L}*|(?:ne|in|im|il|ir|dez)\\p{L}{4,}",
    affixed: "(?:ne|non-?)(\\p{Ll}{4,})",
    apart: (stem) => `non ${stem}`,
  },
};

const patterns = new Map(
  Object.entries(GRAMMARS).map(([language, grammar]) => {
    const whole = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words})(?!\\p{L})`, "giu");
    return [
      language,
      once(() => ({ plain: whole(grammar.plain), implied: whole(grammar.implied), affixed: whole(grammar.affixed) })),
    ];
  }),
);

export const knowsNegation = (language: Language): boolean => language in GRAMMARS;

export function negatorsIn(text: string, language: Language): Span[] {
  const known = patterns.get(language)?.();
  return known ? spansOf(text, known.plain) : [];
}

/** Whether anything in a text could carry a negation. */
export function mayNegate(text: string, language: Language): boolean {
  const known = patterns.get(language)?.();
  return !known || text.search(known.plain) >= 0 || text.search(known.implied) >= 0;
}

/** Two negations that make a plain request, and what they mean. */
const DOUBLE: Partial<Record<Language, [RegExp, string]>> = {
  de: [/Versäumen Sie (?:es )?nicht/g, "Denken Sie daran"],
  en: [/(?<=^|[Pp]lease )[Dd]o(?: not|n['’]t) (?:fail|neglect|omit) to/g, "Be sure to"],
  fr: [/N(?:e manquez|[’']omettez) pas de/g, "Veillez à"],
};

export function doubleNegationsIn(text: string, language: Language): Edit[] {
  const [pattern, plain = ""] = DOUBLE[language] ?? [];
  return pattern
    ? spansOf(text, pattern).map((span) => ({
        ...span,
        text: span.start > 0 ? lower(plain[0]) + plain.slice(1) : plain,
      }))
    : [];
}

export interface Affixed extends Span {
  stem: string;
  /** The same with its negation as a word of its own. */
  apart: string;
}

/** Words that seem to be the negation of another, such as "unwirksam" and "disagree". */
export function affixedIn(text: string, language: Language): Affixed[] {
  const grammar = GRAMMARS[language];
  const known = patterns.get(language)?.();
  if (!grammar || !known) return [];
  return matchesOf(text, known.affixed)
    .filter(([, stem]) => isEveryday(stem, language))
    .map(({ 0: word, 1: stem, index }) => ({
      start: index,
      end: index + word.length,
      text: word,
      stem,
      apart: grammar.apart(stem),
    }));
}
