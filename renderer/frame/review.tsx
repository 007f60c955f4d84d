import { type ReactNode, useState } from "react";
import type { DocumentState } from "../../shared/review-api.ts";
import { FlowView } from "../flow/flow-view.tsx";
import { Spread } from "../pages/spread.tsx";
import { Thumbnails } from "../pages/thumbnails.tsx";
import { useTermsOffer } from "../projects/recurring-terms.tsx";
import { Assistant } from "../segments/assistant.tsx";
import { useHelp } from "../segments/help.ts";
import { SegmentList } from "../segments/segment-list.tsx";
import { currentEntry, useStore } from "../state/store.ts";
import { Splitter } from "./splitter.tsx";
import { StatusBar } from "./status-bar.tsx";
import { TopBar } from "./top-bar.tsx";

function Workbench(): ReactNode {
  const entry = useStore(currentEntry);
  const help = useHelp(entry);
  return (
    <>
      <SegmentList help={help} />
      <Assistant entry={entry} help={help} />
    </>
  );
}

export function Review({ document }: { document: DocumentState }): ReactNode {
  const [share, setShare] = useState(42);
  useTermsOffer(document);
  return (
    <>
      <TopBar document={document} />
      <main className="review">
        <Thumbnails shapes={document.shapes} />
        <div className="workspace">
          {document.printed ? (
            <Spread shapes={document.shapes} />
          ) : (
            <FlowView key={document.id} canLayOut={document.canLayOut} />
          )}
          <Splitter share={share} onChange={setShare} />
          <div className="workbench" style={{ height: `${share}%` }}>
            <Workbench />
          </div>
        </div>
      </main>
      <StatusBar />
    </>
  );
}
