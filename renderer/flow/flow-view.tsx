import { type ReactNode, useState } from "react";
import { t } from "../messages.ts";
import { LayoutPane } from "./layout-pane.tsx";
import { TextView } from "./text-view.tsx";
import { useLayout } from "./use-layout.ts";

/** A document whose text flows: as LibreOffice lays it out, and as plain paragraphs until then or without it. */
export function FlowView({ canLayOut }: { canLayOut: boolean }): ReactNode {
  const [wantsLayout, setWantsLayout] = useState(canLayOut);
  const source = useLayout("source", wantsLayout);
  const target = useLayout("target", wantsLayout && !source.error);
  const error = source.error ?? target.error;
  const isWaiting = !source.isCurrent || !target.isCurrent;
  return (
    <div className="spread flow">
      {wantsLayout && source.document && target.document ? (
        <>
          <LayoutPane side="source" document={source.document} isCurrent />
          <LayoutPane side="target" document={target.document} isCurrent={target.isCurrent} />
        </>
      ) : (
        <TextView />
      )}
      {canLayOut && (
        <div className="flow-bar">
          {wantsLayout && <span role="status">{error ?? (isWaiting && t("flow.layingOut"))}</span>}
          <label>
            <input type="checkbox" checked={wantsLayout} onChange={({ target }) => setWantsLayout(target.checked)} />
            {t("flow.layout")}
          </label>
        </div>
      )}
    </div>
  );
}
