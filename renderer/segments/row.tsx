import {
  Ban,
  Check,
  Database,
  type LucideIcon,
  MessageSquare,
  OctagonAlert,
  Pencil,
  Repeat2,
  Sparkle,
  TriangleAlert,
} from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { type Entry, isFlagged, isPersonal, STATUS_NAMES, type Status } from "../../shared/review.ts";
import { call } from "../link.ts";
import { LineImages } from "../pages/line-images.tsx";
import { change } from "../state/editing.ts";
import { select } from "../state/navigation.ts";
import { fieldOf } from "../state/segment-commands.ts";
import { here, set, useStore } from "../state/store.ts";
import { Field, useTyped } from "./field.tsx";
import { type Help, WORD } from "./help.ts";
import { type Stretch, stretchesOf, TaggedText } from "./tagged-text.tsx";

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

function Transcript({ entry, page, lang }: { entry: Entry; page: number; lang?: string }): ReactNode {
  const before = useRef("");
  const retranslate = (now: string): void => {
    if (now !== before.current && !isPersonal(entry))
      void change(() => call("retranslate", { ...here(), segments: [entry.id] }), true);
  };
  return (
    <>
      <LineImages page={page} segment={entry.id} />
      <Field
        name="transcript"
        aria-label="Transcript"
        lang={lang}
        segment={entry.id}
        stored={entry.source}
        onFocus={({ target }) => {
          before.current = target.value;
        }}
        onBlur={({ target }) => retranslate(target.value)}
      />
    </>
  );
}

function Editor({ entry, help, lang, found }: { entry: Entry; help: Help; lang?: string; found?: RegExp }): ReactNode {
  const reveals = useStore((state) => state.reveals);
  const seen = useRef<number>(undefined);
  useEffect(() => {
    const field = fieldOf("target");
    const { dialog, boxing } = useStore.getState();
    const isBusy =
      document.activeElement?.matches("[name=find], [name=replace]") ||
      !!dialog ||
      !!boxing ||
      !getSelection()?.isCollapsed;
    if (seen.current === undefined) field?.setSelectionRange(field.value.length, field.value.length);
    seen.current = reveals;
    if (!isBusy) field?.focus({ preventScroll: true });
    field?.closest("li")?.scrollIntoView({ block: "nearest" });
  }, [reveals]);
  const misspelt = (text: string): Stretch[] =>
    stretchesOf(text, WORD, "misspelt").filter(({ start, end }) => help.misspelt.includes(text.slice(start, end)));
  return (
    <Field
      name="target"
      aria-label="Translation"
      aria-describedby="current-source checks"
      lang={lang}
      segment={entry.id}
      stored={entry.target}
      marked={(text) => [...misspelt(text), ...(found ? stretchesOf(text, found, "found") : [])]}
      onContextMenu={(event) => {
        const { value, selectionStart } = event.currentTarget;
        const word = misspelt(value).find(({ start, end }) => start <= selectionStart && selectionStart <= end);
        if (!word) return;
        event.preventDefault();
        set({ dialog: { kind: "spelling", word: value.slice(word.start, word.end) } });
      }}
    />
  );
}

export const Row = memo(function Row({ entry, page, label, found, help }: Props): ReactNode {
  const from = useStore((state) => state.run?.from);
  const to = useStore((state) => state.run?.settings.to);
  const { id, source, labels, status, problems, comment, detached } = entry;
  const target = useTyped("target", id, entry.target);
  const Icon = ICONS[status];
  const Alert = problems[0]?.grade === "error" ? OctagonAlert : TriangleAlert;
  const shown = (text: string): ReactNode => (
    <TaggedText text={text} labels={labels} marked={found && stretchesOf(text, found, "found")} />
  );
  return (
    <li
      className="row"
      data-segment={id}
      data-status={status}
      aria-current={!!help}
      onPointerUp={() => help || select({ id, page })}
    >
      <span className="number">{label}</span>
      <div id={help && "current-source"} className="source" lang={from} dir="auto">
        {help && entry.fromPixels ? <Transcript entry={entry} page={page} lang={from} /> : <p>{shown(source)}</p>}
      </div>
      <div className="target" lang={to} dir="auto">
        {help && !detached ? <Editor entry={entry} help={help} lang={to} found={found} /> : <p>{shown(target)}</p>}
      </div>
      <span className="signs">
        {comment && <MessageSquare role="img" aria-label="Has a comment" />}
        {isFlagged(entry) && (
          <span className={problems[0].grade} title={problems.map(({ text }) => text).join("\n")}>
            <Alert role="img" aria-label="Flagged" />
          </span>
        )}
        <span className="status" title={STATUS_NAMES[status]}>
          <Icon role="img" aria-label={STATUS_NAMES[status]} />
        </span>
      </span>
    </li>
  );
});
