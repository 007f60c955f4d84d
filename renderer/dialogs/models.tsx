import { ArrowRight, Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { languageName } from "../../shared/languages.ts";
import type { ModelEntry } from "../../shared/models.ts";
import { counted, formatBytes } from "../../shared/wording.ts";
import { Select, SOURCES, TARGETS } from "../frame/settings-fields.tsx";
import { call } from "../link.ts";
import { changeModels, useDownloads } from "../state/downloads.ts";
import { configure } from "../state/session.ts";
import { complain, get, useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";
import { Dialog } from "./dialog.tsx";

const MOST_NAMED = 4;

function purposeOf({ kind, directions }: ModelEntry): string {
  const spoken = (codes: string[]): string =>
    codes.length > MOST_NAMED ? counted(codes.length, "language") : codes.map(languageName).join(", ");
  return kind === "fonts"
    ? "Typefaces"
    : directions.map(({ from, to }) => `${spoken(from)} → ${spoken(to)}`).join("; ");
}

/** A document that was waiting for a model starts as soon as it has one. */
async function add(label: string, how: () => Promise<unknown>): Promise<void> {
  if ((await changeModels(label, how)) && get().run?.progress.state === "failed") await configure({});
}

async function download(names: string[]): Promise<void> {
  await add(names[0], async () => {
    for (const model of names) await call("addModel", { model });
  });
}

async function addFolder(): Promise<void> {
  const folder = await call("choose", { what: "folder" });
  if (folder) await add(folder.name, () => call("addModelFolder", { folder: folder.grant }));
}

function ModelRow({ entry, pair, isBusy }: { entry: ModelEntry; pair: string; isBusy: boolean }): ReactNode {
  const { name, state, bytes, licence, scores } = entry;
  const score =
    scores.find(({ from, to }) => pair.startsWith(`${from} ${to}`)) ?? (scores.length === 1 ? scores[0] : undefined);
  return (
    <tr>
      <td className="tight">
        <b>{name}</b>
      </td>
      <td>{purposeOf(entry)}</td>
      <td className="tight">{formatBytes(bytes)}</td>
      <td className="tight">{licence}</td>
      <td>
        {score && (
          <>
            {score.bleu.toFixed(1)} <span className="quiet">{score.testSet}</span>
          </>
        )}
      </td>
      <td className="tight">
        {state === "embedded" && <span className="quiet">Built in</span>}
        {(state === "available" || state === "partial") && (
          <button type="button" disabled={isBusy} aria-label={`Download ${name}`} onClick={() => download([name])}>
            <Download />
            {state === "partial" ? "Resume" : "Download"}
          </button>
        )}
        {(state === "installed" || state === "partial") && (
          <button
            type="button"
            disabled={isBusy}
            aria-label={`Remove ${name}`}
            onClick={() => changeModels(name, () => call("removeModel", { model: name }))}
          >
            <Trash2 />
            Remove
          </button>
        )}
      </td>
    </tr>
  );
}

export function ModelsDialog(): ReactNode {
  const run = useStore((state) => state.run);
  const desktop = useStore((state) => state.desktop);
  const { progress, changes } = useDownloads();
  const [from, setFrom] = useState(run?.settings.from ?? run?.from ?? "de");
  const [to, setTo] = useState(run?.settings.to ?? "en");
  const [query, setQuery] = useState("");
  const {
    entries = [],
    using,
    offered = [],
  } = useAnswer(`${from} ${to} ${changes}`, () => call("models", { from, to }))?.value ?? {};
  const lacking = entries.filter(({ name, state }) => offered.includes(name) && state !== "installed");
  const isFound = ({ name, directions }: ModelEntry): boolean =>
    [name, ...directions.flatMap((way) => [...way.from, ...way.to]).map(languageName)].some((text) =>
      text.toLowerCase().includes(query.toLowerCase()),
    );
  const rank = (entry: ModelEntry): number => (lacking.includes(entry) ? 1 : entry.state === "available" ? 2 : 0);
  return (
    <Dialog title="Languages and models" size="full">
      <div className="bar">
        <Select quiet label="From" value={from} options={SOURCES} onChange={setFrom} />
        <ArrowRight className="quiet" />
        <Select quiet label="Into" value={to} options={TARGETS} onChange={setTo} />
        <output>
          {entries.length > 0 &&
            using?.length !== 0 &&
            (using
              ? `Uses ${using.join(" and ")}${using.length > 1 ? ", through English" : ""}.`
              : "No model for this is installed.")}
        </output>
        <span className="spacer" />
        {lacking.length > 0 && (
          <button
            type="button"
            className={using ? undefined : "primary"}
            disabled={!!progress}
            onClick={() => download(lacking.map(({ name }) => name))}
          >
            <Download />
            Download {lacking.map(({ name }) => name).join(" and ")} (
            {formatBytes(lacking.reduce((total, { bytes }) => total + bytes, 0))})
          </button>
        )}
      </div>
      {progress && (
        <div className="bar banner">
          <b>{progress.name}</b>
          <progress aria-label="Downloaded" value={progress.done} max={progress.total || 1} />
          <span>{progress.total > 0 && `${formatBytes(progress.done)} of ${formatBytes(progress.total)}`}</span>
          <span className="spacer" />
          <button type="button" onClick={() => call("stopAdding", {}).catch(complain)}>
            Stop
          </button>
        </div>
      )}
      <input
        type="search"
        aria-label="Search the models"
        placeholder="Search by language or name"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <div className="scrolling spacer">
        <table>
          <thead>
            <tr>
              <th>Name</th>
              <th>Translates</th>
              <th>Size</th>
              <th>Licence</th>
              <th>Published BLEU</th>
              <th aria-label="Actions" />
            </tr>
          </thead>
          <tbody>
            {entries
              .filter(isFound)
              .sort((a, b) => rank(a) - rank(b))
              .map((entry) => (
                <ModelRow key={entry.name} entry={entry} pair={`${from} ${to}`} isBusy={!!progress} />
              ))}
          </tbody>
        </table>
      </div>
      <footer className="bar">
        <span className="quiet">
          Models come from Hugging Face and typefaces from npm, only when you download them.
          {!desktop && (
            <>
              {" "}
              Without a network: <code>interline models add FOLDER</code>
            </>
          )}
        </span>
        <span className="spacer" />
        {desktop && (
          <button type="button" disabled={!!progress} onClick={() => addFolder().catch(complain)}>
            Add from a folder…
          </button>
        )}
      </footer>
    </Dialog>
  );
}
