import type { Flag } from "../../../../shared/flags.ts";
import { severity } from "../../../checks/list.ts";
import { stutters } from "../../../checks/repetition.ts";
import { lower } from "../../../language/casing.ts";
import { spokenLength } from "../../../language/writing.ts";
import { remember } from "../../../support/lists.ts";
import type { Attempt, Attempts } from "./attempts.ts";
import { copiedWords, seamOf } from "./compounds.ts";
import { withHalvedEnumeration } from "./enumerations.ts";
import { hasWords } from "./fields.ts";
import { withoutForbidden } from "./forbidden.ts";
import { type Leftover, leftoversOf } from "./leftovers.ts";
import { type Sentence, type Translation, unchanged } from "./sentence.ts";

const RETRY_BEAM = 4;
/** Mean log probability per piece. */
const UNSURE = -0.66;
const MOST_DOUBT = 0.35;
/** In characters. */
const LONG = 300;
/** Each halving of an enumeration doubles the work on the rest of its sentence. */
const MOST_HALVINGS = 2;
const MOST_REMEMBERED = 20_000;

/** Guards against models' known faults. */
export class Guard {
  readonly #attempts: Attempts;
  readonly #alone = new Map<string, Promise<Translation>>();

  constructor(attempts: Attempts) {
    this.#attempts = attempts;
  }

  /** Tries other ways while the checks find fault, and keeps the least faulty result. */
  async translate(sentence: Sentence, halvings = MOST_HALVINGS): Promise<Translation> {
    const attempts = this.#attempts;
    const attempt = (way: Attempt): Promise<Translation> => attempts.make(sentence, way);
    let found = await attempt({});
    const retry = async (way: Promise<Translation | undefined>): Promise<void> => {
      const other = await way;
      if (other && severity(other.flags) < severity(found.flags)) found = other;
    };
    const has = (...flags: Flag[]): boolean => flags.some((flag) => found.flags.includes(flag));
    const length = spokenLength(sentence.text);
    const inHalves = () => attempts.inHalves(sentence, (half) => this.translate(half, halvings));
    const isHuge = length > 2 * LONG;
    if (has("omission") && !isHuge && halvings > 0)
      await retry(withHalvedEnumeration(sentence, (half) => this.translate(half, halvings - 1), attempts.pair));
    const coded = has("placeholder") && (attempts.usesStandIns || /\d/.test(sentence.text));
    if (coded) await retry(attempt({ coded }));
    if (has("repetition"))
      await retry(attempts.make({ ...sentence, avoid: { again: stutters(found.text) } }, { coded }));
    // A long sentence has usually lost a clause, which no beam brings back; a short one suffers from being cut.
    const withBeam = () => attempt({ coded, beam: RETRY_BEAM });
    for (const way of length > LONG ? [inHalves] : length > LONG / 3 ? [withBeam, inHalves] : [withBeam]) {
      const hasLostClause = (length > LONG / 3 && has("figures")) || (isHuge && has("omission"));
      if (hasLostClause || has("placeholder", "length", "invented")) await retry(way());
    }
    if (has("term")) found = await withoutForbidden(sentence, found, attempts);
    if (has("term") || (has("omission") && length <= LONG)) await retry(withBeam());
    if (has("term") && !attempts.isOwn) await retry(attempt({ coded, terms: "written" }));
    if (has("term")) await retry(attempt({ coded, terms: "forced" }));
    if (has("copied")) {
      const copied = copiedWords(sentence.text, found.text);
      const seams = copied.flatMap(({ 0: word, index }) => seamOf(word, index, attempts.tokenizer) ?? []);
      await retry(attempt({ coded, seams }));
    }
    // What looks like a leftover or a name may be just what the glossary asks for.
    if (!has("term") && attempts.glossary?.find(sentence.text).length) return found;
    found = await this.#withoutLeftovers(sentence, found, coded);
    return this.#isWorseThanNone(sentence.text, found) ? unchanged(sentence.text, ["untranslated"]) : found;
  }

  #isWorseThanNone(source: string, { text, flags, score = 0 }: Translation): boolean {
    const rambles =
      flags.includes("length") &&
      (flags.includes("repetition") || flags.includes("invented")) &&
      spokenLength(text) > spokenLength(source);
    const isEmpty = hasWords(source) && !/\p{L}\p{L}|\p{Lo}/u.test(text) && flags.includes("length");
    // A rare word that stands alone and that the model is unsure of is most often a name or a command.
    const [first, ...others] = source.match(/\p{L}+/gu) ?? [""];
    const isLone =
      /^\p{Lu}\p{Ll}+(?:\p{Lu}\S*)?$/u.test(source) ||
      (/^\p{Ll}/u.test(source) && others.length < 2 && !/[äöüß]/.test(source));
    const isName =
      this.#attempts.isOwn &&
      isLone &&
      score < UNSURE * this.#attempts.route.length &&
      text !== source &&
      this.#isRare(first);
    return !text || rambles || isEmpty || isName;
  }

  /** A copied word that the model translates when it stands alone was left over. It is flagged unless it can be forced out. */
  async #withoutLeftovers(sentence: Sentence, found: Translation, coded: boolean): Promise<Translation> {
    if (this.#alone.size > MOST_REMEMBERED) this.#alone.clear();
    const isKeptInExamples = (word: string): boolean =>
      !!sentence.examples?.some(({ target }) => lower(target).split(/\P{L}/u).includes(lower(word)));
    const leftIn = async (translation: Translation): Promise<Leftover[]> => {
      const copied = leftoversOf(sentence.text, translation, this.#attempts.tokenizer, this.#attempts.pair.from).filter(
        ({ word }) => !isKeptInExamples(word),
      );
      const alone = await Promise.all(
        copied.map(({ word }) => remember(this.#alone, word, () => this.#attempts.make({ text: word }))),
      );
      return copied.filter(({ word }, index) => !lower(alone[index].text).split(/\P{L}/u).includes(lower(word)));
    };
    const flagged = (translation: Translation, left: Leftover[]): Translation =>
      left.some(({ mayBeName }) => !mayBeName)
        ? { ...translation, flags: [...new Set<Flag>([...translation.flags, "copied"])] }
        : translation;
    const left = await leftIn(found);
    const always = left.filter(({ mayBeName }) => !mayBeName).map(({ word }) => word);
    if (always.length === 0) return flagged(found, left);
    const other = await this.#attempts.make({ ...sentence, avoid: { always } }, { coded });
    const stillLeft = await leftIn(other);
    const better =
      stillLeft.length < left.length &&
      severity(other.flags) <= severity(found.flags) &&
      (other.score ?? 0) > (found.score ?? 0) - MOST_DOUBT;
    return better ? flagged(other, stillLeft) : flagged(found, left);
  }

  #isRare(word: string): boolean {
    const { tokenizer, known } = this.#attempts;
    return (
      [...(word + lower(word))].every(known) &&
      [word, lower(word)].every((form) => tokenizer.encode(form).length > (word === lower(word) ? 2 : 1))
    );
  }
}
