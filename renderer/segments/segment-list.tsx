import { BadgeCheck, Ban, Check, ChevronsRight, Combine, Flag, Scaling, ScanText, Split } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "../../shared/wording.ts";
import { explain } from "../explain.ts";
import { CommandButton } from "../frame/command-button.tsx";
import { listedOn, select, showList } from "../state/navigation.ts";
import { entryAt, get, type ListKind, useStore } from "../state/store.ts";
import { FindBar } from "./find-bar.tsx";
import type { Help } from "./help.ts";
import { Row } from "./row.tsx";

const LISTS: Record<ListKind, { name: string; empty: string }> = {
  page: { name: "This page", empty: "No text was found on this page. If it has some, mark it as a missed region." },
  flagged: { name: "Flagged", empty: "No segment is flagged." },
  worst: { name: "Worst first", empty: "No segment is left to confirm." },
  comments: { name: "Comments", empty: "There are no comments." },
  found: { name: "Find", empty: "" },
};
/** A list of the whole document shows this many rows beyond the current one, and more on request. */
const ROWS = 100;

function show(kind: ListKind): void {
  showList(kind);
  const [first] = get().list.spots;
  if (first) select(first);
}

export function SegmentList({ help }: { help: Help }): ReactNode {
  const pages = useStore((state) => state.pages);
  const page = useStore((state) => state.page);
  const list = useStore((state) => state.list);
  const selected = useStore((state) => state.selected);
  const [found, setFound] = useState<RegExp>();
  const [more, setMore] = useState(0);
  const state = pages[page - 1];
  const spots = list.kind === "page" ? listedOn(state, selected).map(({ id }) => ({ id, page })) : list.spots;
  const place = spots.findIndex(({ id }) => id === selected);
  // A segment picked on the page can be edited whatever list is in view.
  const picked = selected && place < 0 ? [{ id: selected, page }] : [];
  const shown = [...picked, ...(list.kind === "page" ? spots : spots.slice(0, Math.max(0, place) + ROWS + more))];
  const empty =
    list.kind === "page" && (!state || state.error)
      ? state?.error
        ? explain(state.error)
        : "This page has not been translated yet."
      : LISTS[list.kind].empty;

  return (
    <section className="segments" aria-label="Segments">
      <header className="bar">
        <fieldset className="choice" aria-label="Show">
          {Object.entries(LISTS).map(([kind, { name }]) => (
            <button key={kind} type="button" aria-pressed={list.kind === kind} onClick={() => show(kind as ListKind)}>
              {name}
            </button>
          ))}
        </fieldset>
        <span className="spacer" />
        <CommandButton name="copySource" icon={ChevronsRight} />
        <CommandButton name="keep" icon={Ban} />
        <CommandButton name="split" icon={Split} />
        <CommandButton name="merge" icon={Combine} />
        <CommandButton name="resize" icon={Scaling} />
        <CommandButton name="markRegion" icon={ScanText} />
        <CommandButton name="nextFlagged" icon={Flag} />
        <CommandButton name="confirm" icon={Check} text="Confirm" />
        <CommandButton
          name="approve"
          icon={BadgeCheck}
          text={state?.approved ? "Approved" : "Approve page"}
          pressed={!!state?.approved}
        />
      </header>
      {list.kind === "found" && <FindBar pattern={found} onPattern={setFound} />}
      <ol className="rows">
        {shown.map((spot, index) => {
          const entry = entryAt({ pages }, spot.id === selected ? { ...spot, page } : spot);
          const label = list.kind === "page" ? String(index + 1) : `p. ${spot.page}`;
          return (
            entry && (
              <Row
                key={spot.id}
                entry={entry}
                page={spot.id === selected ? page : spot.page}
                label={label}
                found={found}
                help={spot.id === selected ? help : undefined}
              />
            )
          );
        })}
        {shown.length === 0 && <li className="empty">{empty}</li>}
        {shown.length < spots.length && (
          <li className="empty">
            <button type="button" onClick={() => setMore(more + 3 * ROWS)}>
              Show more of {counted(spots.length, "segment")}
            </button>
          </li>
        )}
        {list.kind === "page" && !!state?.unread && (
          <li className="empty">
            {counted(state.unread, "line")} could not be read. Mark a missed region to translate or type{" "}
            {state.unread > 1 ? "them" : "it"}.
          </li>
        )}
      </ol>
    </section>
  );
}
