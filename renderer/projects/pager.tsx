import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../messages.ts";
import { Tool } from "./entry-row.tsx";

export const PAGE = 100;

/** Says which of `count` rows are shown, and turns to the others. */
export function Pager({
  start,
  count,
  onTurn,
}: {
  start: number;
  count: number;
  onTurn(start: number): void;
}): ReactNode {
  return (
    <>
      {count > start && (
        <span className="quiet">
          {t("library.range", { first: start + 1, last: Math.min(count, start + PAGE), count })}
        </span>
      )}
      <Tool label={t("library.previous")} disabled={start === 0} onClick={() => onTurn(start - PAGE)}>
        <ChevronLeft />
      </Tool>
      <Tool label={t("library.next")} disabled={start + PAGE >= count} onClick={() => onTurn(start + PAGE)}>
        <ChevronRight />
      </Tool>
    </>
  );
}
