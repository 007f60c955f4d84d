import { type ReactNode, useEffect, useRef, useState } from "react";
import { parseMarkup, plainText, toMarkup } from "../../shared/markup.ts";
import type { Entry } from "../../shared/review.ts";
import { counted } from "../../shared/wording.ts";
import { call } from "../link.ts";
import { change } from "../state/editing.ts";
import { select, showList, step } from "../state/navigation.ts";
import { targetOf } from "../state/segment-commands.ts";
import { currentEntry, entryAt, get, here, notify, useStore } from "../state/store.ts";
import { literally } from "./tagged-text.tsx";

/** Changes the text between tags, and never a tag. */
const replaced = (markup: string, pattern: RegExp, by: string): string =>
  toMarkup(
    parseMarkup(markup).map((inline) => (typeof inline === "string" ? inline.replace(pattern, () => by) : inline)),
  );

export function FindBar({
  pattern,
  onPattern,
}: {
  pattern?: RegExp;
  onPattern(pattern: RegExp | undefined): void;
}): ReactNode {
  const [query, setQuery] = useState("");
  const [by, setBy] = useState("");
  const [exact, setExact] = useState(false);
  const [whole, setWhole] = useState(false);
  const count = useStore(({ list }) => list.spots.length);
  const isDone = useStore(({ run }) => run?.progress.state === "done");
  const field = useRef<HTMLInputElement>(null);

  useEffect(() => field.current?.focus(), []);
  useEffect(() => {
    const literal = literally(query);
    const next = query
      ? new RegExp(whole ? `(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])` : literal, exact ? "gu" : "giu")
      : undefined;
    onPattern(next);
    showList(
      "found",
      ({ source, target }) => !!next && [source, target].some((text) => plainText(text).search(next) >= 0),
    );
    return () => onPattern(undefined);
  }, [query, exact, whole, onPattern]);

  const replaceIn = async (entries: (Entry | undefined)[]): Promise<number> => {
    const edits = entries.flatMap((entry) => {
      const target =
        entry && pattern && !entry.detached && entry.status !== "kept"
          ? replaced(targetOf(entry), pattern, by)
          : undefined;
      return entry && target !== undefined && target !== targetOf(entry) ? { segment: entry.id, target } : [];
    });
    return edits.length > 0 && (await change(() => call("edit", { ...here(), edits }))) ? edits.length : 0;
  };
  const close = (): void => {
    const { selected, page } = get();
    showList("page");
    field.current?.blur();
    if (selected) select({ id: selected, page });
  };

  return (
    <form
      className="find-bar"
      aria-label="Find and replace"
      onKeyDown={({ key }) => key === "Escape" && close()}
      onSubmit={(event) => {
        event.preventDefault();
        step(1);
      }}
    >
      <input
        ref={field}
        name="find"
        aria-label="Find"
        placeholder="Find in source and translation"
        autoComplete="off"
        spellCheck={false}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <input
        name="replace"
        aria-label="Replace with"
        placeholder="Replace with"
        autoComplete="off"
        spellCheck={false}
        value={by}
        onChange={({ target }) => setBy(target.value)}
      />
      <label>
        <input type="checkbox" checked={exact} onChange={({ target }) => setExact(target.checked)} /> Case
      </label>
      <label>
        <input type="checkbox" checked={whole} onChange={({ target }) => setWhole(target.checked)} /> Whole words
      </label>
      <button type="submit" disabled={count === 0}>
        Next
      </button>
      <button type="button" disabled={count === 0} onClick={() => replaceIn([currentEntry(get())]).then(() => step(1))}>
        Replace
      </button>
      <button
        type="button"
        disabled={count === 0}
        onClick={() =>
          replaceIn(get().list.spots.map((spot) => entryAt(get(), spot))).then((changed) =>
            notify(`Replaced in ${counted(changed, "segment")}.`),
          )
        }
      >
        Replace all
      </button>
      <output className="quiet">{query && `${counted(count, "segment")}${isDone ? "" : " so far"}`}</output>
    </form>
  );
}
