import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Entry } from "../../shared/review.ts";
import { literally, wholeWords } from "../editor/highlights.ts";
import { replaceIn, withCapitals } from "../editor/replace.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { reshape, settled } from "../state/editing.ts";
import { spellKeys } from "../state/keys.ts";
import { entriesIn, spotsOf } from "../state/lists.ts";
import { select } from "../state/navigation.ts";
import { selectedWords } from "../state/segment-commands.ts";
import { allPages } from "../state/session.ts";
import { currentEntry, get, here, notify, set, useStore, whileBusy } from "../state/store.ts";

/** Goes to the next match, and from the last to the first. */
function findNext(): void {
  const spots = spotsOf(get());
  const next = spots[(spots.findIndex(({ id }) => id === get().selected) + 1) % spots.length];
  if (next) select(next, "stay");
}

export function FindBar(): ReactNode {
  const [query, setQuery] = useState(() => Object.values(selectedWords()).find(Boolean) ?? "");
  const [by, setBy] = useState("");
  const [exact, setExact] = useState(false);
  const [whole, setWhole] = useState(false);
  const list = useStore((state) => state.list);
  const count = useStore((state) => entriesIn(state).length);
  const isComplete = useStore(({ pages }) => !pages.includes(undefined));
  const field = useRef<HTMLInputElement>(null);

  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  useEffect(() => {
    // A translation may have no-break spaces where the query has plain ones.
    const literal = literally(query).replaceAll(" ", "\\s");
    const pattern = query ? new RegExp(whole ? wholeWords(literal) : literal, exact ? "gu" : "giu") : undefined;
    set({ list: { kind: "found", pattern } });
  }, [query, exact, whole]);

  const replace = async (entriesNow: () => Entry[]): Promise<number> => {
    await settled();
    const changed = entriesNow().flatMap(({ id, source, target, detached, status }) => {
      if (!list.pattern || detached || status === "kept") return [];
      const replaced = replaceIn(target, list.pattern, (found) => withCapitals(by, found, query));
      return replaced === target ? [] : { segment: id, target: replaced, source, status };
    });
    // A repeat follows its confirmed segment, and would lose that link with a wording of its own.
    const confirmed = new Set(changed.flatMap(({ source, status }) => (status === "confirmed" ? source : [])));
    const edits = changed.filter(({ source, status }) => status !== "repeat" || !confirmed.has(source));
    return edits.length > 0 && (await reshape(() => call("replace", { ...here(), edits }))) ? changed.length : 0;
  };
  const replaceOne = (): unknown => replace(() => [currentEntry(get()) ?? []].flat()).then(findNext);
  const replaceAll = (): unknown =>
    whileBusy(t(isComplete ? "find.replacing" : "find.waiting"), async () => {
      await allPages();
      notify(t("find.replaced", { count: await replace(() => entriesIn({ list, pages: get().pages })) }));
    });

  const onKeyDown = (event: KeyboardEvent): void => {
    const isInReplacement = (event.target as HTMLElement).matches("[name=replace]");
    if (event.key !== "Enter" || !isInReplacement || event.nativeEvent.isComposing) return;
    event.preventDefault();
    (event.ctrlKey || event.metaKey ? replaceAll : replaceOne)();
  };

  return (
    <form
      className="find-bar"
      aria-label={t("command.find")}
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        findNext();
      }}
    >
      <input
        ref={field}
        name="find"
        aria-label={t("list.found")}
        placeholder={t("find.query")}
        autoComplete="off"
        spellCheck={false}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <input
        name="replace"
        aria-label={t("find.replacement")}
        placeholder={t("find.replacement")}
        autoComplete="off"
        spellCheck={false}
        value={by}
        onChange={({ target }) => setBy(target.value)}
      />
      <label>
        <input type="checkbox" checked={exact} onChange={({ target }) => setExact(target.checked)} /> {t("find.case")}
      </label>
      <label>
        <input type="checkbox" checked={whole} onChange={({ target }) => setWhole(target.checked)} />{" "}
        {t("find.wholeWords")}
      </label>
      <button type="submit" disabled={count === 0}>
        {t("find.next")}
      </button>
      <button type="button" disabled={count === 0} title={spellKeys("Enter")} onClick={replaceOne}>
        {t("find.replace")}
      </button>
      <button
        type="button"
        disabled={!query || (isComplete && count === 0)}
        title={spellKeys("$mod+Enter")}
        onClick={replaceAll}
      >
        {t("find.replaceAll")}
      </button>
      <output className="quiet">{query && t(isComplete ? "find.count" : "find.countSoFar", { count })}</output>
    </form>
  );
}
