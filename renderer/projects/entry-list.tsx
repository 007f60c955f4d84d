import { type ReactNode, useState } from "react";
import { IMPORT_ENDINGS } from "../../shared/exchange.ts";
import type { LibraryFormat } from "../../shared/project-api.ts";
import type { Term } from "../../shared/resources.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { complain, useStore, whileBusy } from "../state/store.ts";
import { download, pickFile, uploadOf } from "../state/transfer.ts";
import { useAnswer } from "../use-answer.ts";
import { EntryEditor, EntryRow } from "./entry-row.tsx";
import { type Collection, importEntries } from "./import-entries.ts";
import { PAGE, Pager } from "./pager.tsx";
import { announceChange } from "./projects.ts";
import { Search, TYPING_MS } from "./search.tsx";

const NEW_ENTRY: Term = { source: "", target: "" };

const keyOf = ({ source, target }: Term): string => `${source}\n${target}`;

/** A glossary's terms or a memory's units, a page at a time, to be searched and changed. */
export function EntryList({ collection }: { collection: Collection }): ReactNode {
  const [{ query, start }, setPlace] = useState({ query: "", start: 0 });
  const [editing, setEditing] = useState<string>();
  const version = useStore((state) => state.library);
  const ask = () => call("entries", { ...collection, query, start, most: PAGE });
  const listing = useAnswer(`${version} ${start} ${query}`, ask, TYPING_MS)?.value;
  const { items = [], found = 0 } = listing ?? {};
  const isTerm = collection.of === "terms";
  const formats: LibraryFormat[] = isTerm ? ["csv", "tbx"] : ["tmx"];

  const finish = (text: string, changing: Promise<number>): unknown =>
    changing.then((change) => {
      setEditing(undefined);
      announceChange(text, collection.project, change);
    }, complain);
  const add = (entry: Term) => finish(t("library.added"), call("addEntries", { ...collection, entries: [entry] }));
  const replace = (entry: Term, successor?: Term) =>
    finish(
      t(successor ? "library.changed" : "library.deleted"),
      call("replaceEntry", { ...collection, entry, successor }),
    );
  const take = async (): Promise<void> => {
    const file = await pickFile(IMPORT_ENDINGS[isTerm ? "glossary" : "tmx"]);
    if (file) await importEntries(collection, await uploadOf(file));
  };
  const give = async (format: LibraryFormat): Promise<void> => {
    const exported = await whileBusy(t("export.busy"), () => call("exportEntries", { ...collection, format }));
    if (exported) download(exported);
  };
  const editor = (entry: Term, onSave: (typed: Term) => void): ReactNode => (
    <EntryEditor
      key={keyOf(entry)}
      entry={entry}
      isTerm={isTerm}
      onSave={onSave}
      onCancel={() => setEditing(undefined)}
    />
  );

  return (
    <>
      <div className="bar">
        <Search label={t("library.search")} value={query} onChange={(typed) => setPlace({ query: typed, start: 0 })} />
        <button type="button" onClick={() => setEditing(keyOf(NEW_ENTRY))}>
          {t("library.add")}
        </button>
        <button type="button" onClick={() => take().catch(complain)}>
          {t("library.import")}
        </button>
        {formats.map((format) => (
          <button key={format} type="button" disabled={!query && found === 0} onClick={() => give(format)}>
            {t("library.export", { format: format.toUpperCase() })}
          </button>
        ))}
      </div>
      <div className="scrolling entries" key={start}>
        <table>
          <thead>
            <tr>
              <th>{t("library.source")}</th>
              <th>{t("library.target")}</th>
              {isTerm && <th>{t("library.kind")}</th>}
              <th>{t(isTerm ? "library.note" : "library.origin")}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {editing === keyOf(NEW_ENTRY) && editor(NEW_ENTRY, add)}
            {items.map((entry) =>
              editing === keyOf(entry) ? (
                editor(entry, (typed) => replace(entry, typed))
              ) : (
                <EntryRow
                  key={keyOf(entry)}
                  entry={entry}
                  isTerm={isTerm}
                  onEdit={() => setEditing(keyOf(entry))}
                  onDelete={() => replace(entry)}
                />
              ),
            )}
          </tbody>
        </table>
        {listing && found === 0 && <p className="empty">{t("library.none")}</p>}
      </div>
      <footer className="bar">
        <span className="spacer" />
        <Pager start={start} count={found} onTurn={(first) => setPlace({ query, start: first })} />
      </footer>
    </>
  );
}
