import { plainText } from "../../shared/markup.ts";
import type { Entry } from "../../shared/review.ts";
import type { Suggestions } from "../../shared/review-api.ts";
import { WORD } from "../editor/highlights.ts";
import { call } from "../link.ts";
import { useTyped } from "../state/editing.ts";
import { here, isInView, useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";

const TYPING_MS = 350;
const MOVING_MS = 60;

/** What the engine offers for the current segment. */
export interface Help extends Suggestions {
  misspelt: string[];
}

export function useHelp(entry: Entry | undefined): Help {
  const { id = "", source = "", target = "", detached } = entry ?? {};
  const library = useStore((state) => state.library);
  const run = useStore((state) => state.run?.run);
  const known = useStore((state) => state.preferences.words);
  const key = useStore(isInView) && entry && !detached ? `${run} ${library} ${id} ${source}` : undefined;
  const found = useAnswer(key, () => call("suggest", { ...here(), segment: id }), MOVING_MS);
  const { matches = [], terms = [] } = found && found.key === key ? found.value : {};
  // A word that the source or the glossary has too is a name or a term.
  const allowed = new Set([plainText(source), ...terms.map((term) => term.target)].join(" ").match(WORD));
  const text = plainText(useTyped("target", id, target)).replace(/\S*(?:\/\/|@|www\.)\S*/g, "");
  const words = [...new Set(text.match(WORD))].filter(
    (word) => word.length < 100 && !allowed.has(word) && !known?.includes(word),
  );
  const wrong =
    useAnswer(key && `${run} ${words.join(" ")}`, () => call("spell", { ...here(), words }), TYPING_MS)?.value ?? [];
  return { matches, terms, misspelt: words.filter((word) => wrong.includes(word)) };
}
