import { ArrowLeft, BookA, ChartColumn, Keyboard, Lock, Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { languageName, languageOf } from "../../shared/languages.ts";
import type { DocumentState } from "../../shared/review-api.ts";
import { explain } from "../explain.ts";
import { Spread } from "../pages/spread.tsx";
import { Thumbnails } from "../pages/thumbnails.tsx";
import { Assistant } from "../segments/assistant.tsx";
import { useHelp } from "../segments/help.ts";
import { SegmentList } from "../segments/segment-list.tsx";
import { configure } from "../state/session.ts";
import { currentEntry, useStore } from "../state/store.ts";
import { CommandButton } from "./command-button.tsx";
import { ExportMenu, MainMenu } from "./menus.tsx";
import { SettingsFields } from "./settings-fields.tsx";
import { Splitter } from "./splitter.tsx";
import { StatusBar } from "./status-bar.tsx";

function TopBar({ document }: { document: DocumentState }): ReactNode {
  const run = useStore((state) => state.run);
  const isSame = run?.from && run.from === languageOf(run.settings.to);
  return (
    <>
      <header className="bar top-bar">
        <CommandButton name="close" icon={ArrowLeft} />
        <h1 title={document.name}>{document.name}</h1>
        {document.sealed && (
          <span title="Its text is stored encrypted, and stays out of the translation memory">
            <Lock role="img" aria-label="Encrypted" />
          </span>
        )}
        {run && <SettingsFields settings={run.settings} detected={run.from} device={run.device} onChange={configure} />}
        <span className="spacer" />
        <CommandButton name="undo" icon={Undo2} />
        <CommandButton name="redo" icon={Redo2} />
        <CommandButton name="glossary" icon={BookA} />
        <CommandButton name="report" icon={ChartColumn} />
        <CommandButton name="shortcuts" icon={Keyboard} />
        <ExportMenu />
        <MainMenu />
      </header>
      {run?.progress.error && (
        <p className="banner grave" role="alert">
          Cannot translate: {explain(run.progress.error)}. <CommandButton name="models" text="Languages and models" />
        </p>
      )}
      {isSame && (
        <p className="banner">
          This document seems to be in {languageName(run.settings.to)} already. Choose other languages above.
        </p>
      )}
    </>
  );
}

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
  return (
    <>
      <TopBar document={document} />
      <main className="review">
        <Thumbnails shapes={document.shapes} />
        <div className="workspace">
          <Spread shapes={document.shapes} />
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
