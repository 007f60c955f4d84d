import { type Markup, spellTag, TAG_PATTERN, tagsOf } from "../../shared/markup.ts";
import { type Check, quoted } from "./check.ts";

function tagCheck(wantsAtoms: boolean): Check {
  const spelled = (markup: Markup): string[] =>
    tagsOf(markup)
      .filter(({ kind }) => (kind === "atom") === wantsAtoms)
      .map(spellTag);
  return ({ tagged }) => {
    const wanted = spelled(tagged.source);
    const found = spelled(tagged.target);
    const missing = new Set(wanted.filter((tag) => !found.includes(tag)));
    const surplus = found.filter((tag, at) => !wanted.includes(tag) || (wantsAtoms && found.indexOf(tag) < at));
    if (missing.size > 0)
      return { text: `Missing ${wantsAtoms ? "placeholder" : "formatting tag"} ${[...missing].join(" ")}` };
    return surplus.length > 0 && { text: `The source has no tag for ${surplus.join(" ")}` };
  };
}

/** What is left of a tag that was cut or mistyped. */
const REMNANT = /‹\/?\d{1,4}\/?|\/?\d{1,4}\/?›/g;

const remnantsIn = (markup: Markup): string[] => markup.replace(TAG_PATTERN, " ").match(REMNANT) ?? [];

/** Pairs that are empty, turned round or left open. */
function brokenPairs(markup: Markup): string[] {
  const empty = markup.match(/‹(\d+)›\s*‹\/\1›/g) ?? [];
  const open = new Set<number>();
  const stray = tagsOf(markup).filter(({ kind, id }) => {
    if (kind === "open") return open.size === open.add(id).size;
    return kind === "close" && !open.delete(id);
  });
  return [...empty, ...stray.map(spellTag), ...[...open].map((id) => spellTag({ kind: "open", id }))];
}

export const placeholders: Check = (texts) => {
  const { source, target } = texts.tagged;
  const words = remnantsIn(target).filter((remnant) => !remnantsIn(source).includes(remnant));
  return words.length > 0 ? { text: `${quoted(words)} is what is left of a tag`, words } : tagCheck(true)(texts);
};

export const formatting: Check = (texts) => {
  const { source, target } = texts.tagged;
  const broken = brokenPairs(target).filter((tag) => !brokenPairs(source).includes(tag));
  return tagCheck(false)(texts) || (broken.length > 0 && { text: `Misplaced formatting tag ${broken.join(" ")}` });
};
