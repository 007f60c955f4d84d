import { ATOM } from "../../../../shared/segment.ts";
import { blockFinder } from "../../../segments/parts.ts";
import type { Token } from "../../../segments/tagging.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import type { Target } from "../../format.ts";
import type { Passage } from "../arrange/passage.ts";
import type { Phrase } from "../page.ts";
import { keyOf, stylesOf } from "./styles.ts";

/** Joins the words, marks and spaces of a translation into styled phrases, and shares those among its blocks. */
export function phrasesOf(source: Passage, { parts, tokens }: Target): Phrase[] {
  const styles = stylesOf(source);
  const atoms = new Map(source.origins.flatMap((origin) => (origin.atom ? [[keyOf(origin), origin.atom]] : [])));
  const blockAt = blockFinder(parts, tokens.map(({ text }) => text).join(""));
  const apart = (token: Token, others: Token[]): boolean =>
    token.text === ATOM ||
    last(others).text === ATOM ||
    token.key !== others[0].key ||
    blockAt(token.start) !== blockAt(others[0].start);
  return splitWhere(tokens, apart).map((group) => {
    const [{ start, key }] = group;
    const atom = atoms.get(key);
    const style = atom?.runs[0].style ?? styles.get(key) ?? source.origins[0].run.style;
    return { block: blockAt(start), text: group.map(({ text }) => text).join(""), style, atom };
  });
}
