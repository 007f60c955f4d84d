import { type Markup, spellTag, tagsOf } from "../../shared/markup.ts";
import type { Check } from "./check.ts";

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

export const placeholders = tagCheck(true);
export const formatting = tagCheck(false);
