import { BadgeCheck, Ban, Check, ChevronsRight, Combine, Flag, Scaling, ScanText, Split } from "lucide-react";
import { type ReactNode, useState } from "react";
import { explain } from "../explain.ts";
import { CommandButton } from "../frame/command-button.tsx";
import { t } from "../messages.ts";
import { entriesIn, spotsOf } from "../state/lists.ts";
import { select } from "../state/navigation.ts";
import { entryAt, get, LIST_KINDS, type List, set, useStore } from "../state/store.ts";
import { FindBar } from "./find-bar.tsx";
import type { Help } from "./help.ts";
import { Row } from "./row.tsx";

/** A list of the whole document shows this many rows beyond the current one, and more on request. */
const ROWS = 100;

function show(kind: List["kind"]): void {
  if (kind === get().list.kind) return;
  set({ list: { kind } });
  const [first] = kind === "page" ? [] : entriesIn(get());
  if (first) select(first);
}

export function SegmentList({ help }: { help: Help }): ReactNode {
  const list = useStore((store) => store.list);
  const page = useStore((store) => store.page);
  const selected = useStore((store) => store.selected);
  const state = useStore((store) => store.pages[page - 1]);
  // The list of one page need not be drawn again as others arrive.
  const pages = useStore((store) => (list.kind === "page" ? undefined : store.pages)) ?? get().pages;
  const [more, setMore] = useState(0);
  const spots = spotsOf({ list, pages, page, selected });
  const place = spots.findIndex(({ id }) => id === selected);
  const shown = list.kind === "page" ? spots : spots.slice(0, Math.max(0, place) + ROWS + more);
  const isWaiting = list.kind === "page" && !state;
  const error = list.kind === "page" ? state?.error : undefined;
  const empty = error ? explain(error) : t(isWaiting ? "list.page.waiting" : `list.${list.kind}.empty`);

  return (
    <section className="segments" aria-label={t("list.title")}>
      <header className="bar">
        <fieldset className="choice" aria-label={t("list.show")}>
          {LIST_KINDS.map((kind) => (
            <button key={kind} type="button" aria-pressed={list.kind === kind} onClick={() => show(kind)}>
              {t(`list.${kind}`)}
            </button>
          ))}
        </fieldset>
        <div className="tools">
          <CommandButton name="copySource" icon={ChevronsRight} />
          <CommandButton name="keep" icon={Ban} />
          <CommandButton name="split" icon={Split} />
          <CommandButton name="merge" icon={Combine} />
          <CommandButton name="resize" icon={Scaling} />
          <CommandButton name="markRegion" icon={ScanText} />
          <CommandButton name="nextFlagged" icon={Flag} />
        </div>
        <CommandButton name="confirm" icon={Check} text={t("button.confirm")} once />
        <CommandButton
          name="approve"
          icon={BadgeCheck}
          text={t(state?.approved ? "page.approved" : "command.approve")}
          once
          pressed={!!state?.approved}
        />
      </header>
      {list.kind === "found" && <FindBar />}
      <ol className="rows">
        {shown.map((spot, index) => {
          const entry = entryAt({ pages }, spot);
          const label = list.kind === "page" ? String(index + 1) : t("page.short", { page: spot.page });
          return (
            entry && (
              <Row
                key={spot.id}
                entry={entry}
                page={spot.page}
                label={label}
                found={list.pattern}
                help={spot.id === selected ? help : undefined}
              />
            )
          );
        })}
        {shown.length === 0 && <li className="empty">{empty}</li>}
        {shown.length < spots.length && (
          <li className="empty">
            <button type="button" onClick={() => setMore(more + 3 * ROWS)}>
              {t("list.more", { count: spots.length })}
            </button>
          </li>
        )}
        {list.kind === "page" && !!state?.unread && (
          <li className="empty">{t("list.unread", { count: state.unread })}</li>
        )}
      </ol>
    </section>
  );
}
