import type { Flag } from "../../../shared/flags.ts";
import { Glossary } from "../../../shared/glossary.ts";
import type { LanguagePair } from "../../../shared/languages.ts";
import { type Markup, tagsOf, toMarkup } from "../../../shared/markup.ts";
import type { Term } from "../../../shared/resources.ts";
import { ATOM, type Segment } from "../../../shared/segment.ts";
import { compareFacts, type FactChanges, hintsOf } from "../../checks/facts/compare.ts";
import { faultsOf, severity } from "../../checks/list.ts";
import { termsIn } from "../../checks/terms.ts";
import type { Draft, Engine, Request } from "../../engines/engine.ts";
import type { Edit } from "../../language/conventions.ts";
import { apart } from "../../language/facts/fact.ts";
import { type Rewrite, rewritten, untagged } from "../../segments/rewrite.ts";
import { styledTextOf } from "../../segments/tagging.ts";

/** A change to the source for another try. The text of a `hidden` one goes into the target, and the engine sees a fixed item. */
export interface Change extends Edit {
  hidden?: boolean;
}

/** What a translation of the same sentence can only lose by a second try. */
const SPOILT: Flag[] = ["copied", "repetition", "length", "omission", "invented", "untranslated", "negation"];

/** A segment's draft while it is mended, with the means to ask any engine again. */
export class Mender {
  readonly segment: Segment;
  readonly request: Request;
  readonly pair: LanguagePair;
  /** Without tags. */
  readonly source: string;
  draft: Draft;
  readonly #engine: Engine;
  /** What has helped so far stays for the next try. */
  #changes: Change[] = [];
  #terms: Term[] = [];

  constructor(
    segment: Segment,
    request: Request,
    draft: Draft,
    { engine, pair }: { engine: Engine; pair: LanguagePair },
  ) {
    this.segment = segment;
    this.request = request;
    this.pair = pair;
    this.source = untagged(segment.source);
    this.draft = draft;
    this.#engine = engine;
  }

  get target(): string {
    return untagged(this.draft.target);
  }

  factsIn({ target }: Draft): FactChanges {
    return compareFacts(this.source, untagged(target), this.pair, hintsOf(this.segment));
  }

  /** The draft with parts of its target replaced. */
  edited(edits: Edit[]): Draft {
    return { ...this.draft, target: rewritten(this.draft.target, edits) };
  }

  /** What the engine makes of some words on their own. */
  async alone(text: string): Promise<string> {
    const segment: Segment = { id: this.segment.id, source: toMarkup([text]), labels: {}, role: "text", context: {} };
    return untagged((await this.#engine.translate(segment, { urgent: this.request.urgent })).target);
  }

  /** Translates the source again, changed or with more terms. The new draft stands if it is `better` and spoils nothing. */
  async retry(way: { changes?: Change[]; terms?: Term[] }, better: (draft: Draft) => boolean): Promise<boolean> {
    const changes = apart([...(way.changes ?? []), ...this.#changes]);
    const terms = [...this.#terms, ...(way.terms ?? [])];
    const draft = await this.#translate(changes, terms);
    const before = this.#faultsOf(this.draft);
    const spoilt = this.#faultsOf(draft).filter((flag) => SPOILT.includes(flag) && !before.includes(flag));
    if (severity(spoilt) > 0 || spoilt.includes("untranslated") || !better(draft)) return false;
    this.draft = draft;
    this.#changes = changes;
    this.#terms = terms;
    return true;
  }

  #faultsOf({ target, flags }: Draft): Flag[] {
    const engines = flags.filter((flag) => flag === "untranslated" || flag === "repetition" || flag === "length");
    return [...faultsOf(this.source, untagged(target), this.pair), ...engines];
  }

  async #translate(changes: Change[], terms: Term[]): Promise<Draft> {
    const { segment, request } = this;
    const firstFree = Math.max(0, ...tagsOf(segment.source).map(({ id }) => id)) + 1;
    const hidden = new Map(
      changes.filter((change) => change.hidden).map((change, at) => [String(firstFree + at), change]),
    );
    const source = rewritten(segment.source, [
      ...changes.filter((change) => !change.hidden),
      ...[...hidden].map(([key, change]): Rewrite => ({ ...change, text: ATOM, key })),
    ]);
    const labels = { ...segment.labels, ...Object.fromEntries([...hidden].map(([key, { text }]) => [key, text])) };
    // The reader's features belong to the characters of the source as it was.
    const changed = { ...segment, source, labels, scanned: segment.scanned && { doubtful: segment.scanned.doubtful } };
    const asked =
      terms.length > 0 ? Object.create(request, { glossary: { value: this.#glossaryWith(terms) } }) : request;
    const draft = /\p{L}/u.test(untagged(source))
      ? await this.#engine.translate(changed, asked)
      : { target: source, flags: [] };
    const isEcho = draft.target === source && /\p{Ll}{3}/u.test(untagged(source)) && this.target !== this.source;
    const flags: Flag[] = isEcho ? ["untranslated"] : draft.flags;
    return { ...draft, flags, target: this.#restored(draft.target, hidden) };
  }

  #glossaryWith(terms: Term[]): Glossary {
    const { glossary } = this.request;
    const own = glossary ? termsIn(this.source, glossary, this.pair) : [];
    return new Glossary([...own, ...terms], this.pair);
  }

  /** Puts the hidden texts in for their fixed items, in the style that they had in the source. */
  #restored(target: Markup, hidden: Map<string, Change>): Markup {
    const { text, keys } = styledTextOf(target, {});
    const styles = styledTextOf(this.segment.source, {}).keys;
    const rewrites = [...text.matchAll(/\ufffc/g)].flatMap(({ index }): Rewrite[] => {
      const change = hidden.get(keys[index]);
      if (!change) return [];
      // An engine may add the word that it expects after a number.
      const echo = ` ${change.text.split(" ").at(-1)}`;
      const isEchoed = text.startsWith(echo, index + 1) && !/\p{L}/u.test(text[index + 1 + echo.length] ?? "");
      return [
        { start: index, end: index + 1 + (isEchoed ? echo.length : 0), text: change.text, key: styles[change.start] },
      ];
    });
    return rewritten(target, rewrites);
  }
}
