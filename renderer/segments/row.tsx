import {
  Ban,
  Check,
  Database,
  type LucideIcon,
  MessageSquare,
  OctagonAlert,
  Pencil,
  RefreshCw,
  Repeat2,
  Sparkle,
  TriangleAlert,
} from "lucide-react";
import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { type Entry, isFlagged, openProblems, type Status } from "../../shared/review.ts";
import { Editor } from "../editor/editor.tsx";
import { flaggedIn, foundIn, type Stretch, stretchesOf, WORD } from "../editor/highlights.ts";
import { takeFocusIfAsked } from "../editor/views.ts";
import { describe, t } from "../messages.ts";
import { LineImages } from "../pages/line-images.tsx";
import { useTyped } from "../state/editing.ts";
import { select } from "../state/navigation.ts";
import { set, useStore } from "../state/store.ts";
import type { Help } from "./help.ts";
import { TaggedText } from "./tagged-text.tsx";

const ICONS: Record<Status, LucideIcon> = {
  draft: Sparkle,
  memory: Database,
  repeat: Repeat2,
  edited: Pencil,
  confirmed: Check,
  kept: Ban,
};

interface Props {
  entry: Entry;
  page: number;
  /** Its number on the page, or its page in a list of the whole document. */
  label: string;
  found?: RegExp;
  /** Only the current segment gets it. */
  help?: Help;
}

type Side = "sourceWords" | "words";

const flaggedWords = (entry: Entry, side: Side): string[] =>
  openProblems(entry).flatMap((problem) => problem[side] ?? []);

function Translation({ entry, help, found }: { entry: Entry; help: Help; found?: RegExp }): ReactNode {
  const lang = useStore((state) => state.run?.settings.to);
  const moves = useStore(({ reveals, jumps }) => reveals + jumps);
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    takeFocusIfAsked();
    element.current?.closest("li")?.scrollIntoView({ block: "nearest" });
  }, [moves]);
  const flagged = flaggedWords(entry, "words");
  const misspelt = (text: string): Stretch[] =>
    stretchesOf(text, WORD, "misspelt").filter(({ start, end }) => help.misspelt.includes(text.slice(start, end)));
  const offerSpellings = (text: string, at: number): boolean => {
    const word = misspelt(text).find(({ start, end }) => start <= at && at <= end);
    if (word) set({ dialog: { kind: "spelling", word: text.slice(word.start, word.end) } });
    return !!word;
  };
  return (
    <div ref={element}>
      <Editor
        name="target"
        entry={entry}
        lang={lang}
        highlights={(text) => [...misspelt(text), ...flaggedIn(text, flagged), ...foundIn(text, found)]}
        onMenu={offerSpellings}
      />
    </div>
  );
}

export const Row = memo(function Row({ entry, page, label, found, help }: Props): ReactNode {
  const from = useStore((state) => state.run?.from);
  const to = useStore((state) => state.run?.settings.to);
  const { id, source, labels, status, problems, comment, detached } = entry;
  const target = useTyped("target", id, entry.target);
  const Icon = ICONS[status];
  const Alert = problems[0]?.grade === "error" ? OctagonAlert : TriangleAlert;
  const shown = (text: string, side: Side): ReactNode => (
    <TaggedText text={text} labels={labels} found={found} flagged={flaggedWords(entry, side)} />
  );
  // Words that have just been selected in the source stay selected, for a term or a search.
  const pick = (): void => select({ id, page }, getSelection()?.isCollapsed ? "edit" : "stay");
  return (
    <li className="row" data-segment={id} data-status={status} aria-current={!!help} onPointerUp={() => help || pick()}>
      <span className="number">{label}</span>
      <div id={help && "current-source"} className="source" lang={from} dir="auto">
        {help && entry.fromPixels ? (
          <>
            <LineImages page={page} segment={id} />
            <Editor name="transcript" entry={entry} lang={from} />
          </>
        ) : (
          <p>{shown(source, "sourceWords")}</p>
        )}
      </div>
      <div className="target" lang={to} dir="auto">
        {help && !detached ? <Translation entry={entry} help={help} found={found} /> : <p>{shown(target, "words")}</p>}
      </div>
      <span className="signs">
        {entry.earlier !== undefined && (
          <span className="changed" title={t("row.changed")}>
            <RefreshCw role="img" aria-label={t("row.changed")} />
          </span>
        )}
        {comment && <MessageSquare role="img" aria-label={t("row.commented")} />}
        {isFlagged(entry) && (
          <span className={problems[0].grade} title={problems.map(describe).join("\n")}>
            <Alert role="img" aria-label={t("row.flagged")} />
          </span>
        )}
        <span
          className="status"
          title={entry.engine ? t("engine.wrote", { name: entry.engine }) : t(`status.${status}`)}
        >
          <Icon role="img" aria-label={t(`status.${status}`)} />
        </span>
      </span>
    </li>
  );
});
