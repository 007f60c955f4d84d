import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Term } from "../../shared/resources.ts";
import { counted } from "../../shared/wording.ts";
import { literally } from "../editor/highlights.ts";
import { call } from "../link.ts";
import { TaggedText } from "../segments/tagged-text.tsx";
import { complain, here, notify, set, useStore } from "../state/store.ts";
import { chooseImport, exportAs, libraryChanged } from "../state/transfer.ts";
import { useAnswer } from "../use-answer.ts";
import { Buttons, Dialog } from "./dialog.tsx";

const TYPING_MS = 120;

function Search({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      data-first
      spellCheck={false}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function AddTerm(given: Pick<Term, "source" | "target">): ReactNode {
  const add = async ({ source, target, note }: Record<string, string>): Promise<void> => {
    await call("addTerm", { ...here(), term: { source, target, note: note || undefined } });
    notify("The term is in the glossary.");
    libraryChanged();
  };
  const plain = { autoComplete: "off", spellCheck: false, dir: "auto" };
  return (
    <Dialog title="Add a term" onSubmit={(values) => add(values).catch(complain)}>
      <label className="stacked">
        Source term
        <input {...plain} name="source" required defaultValue={given.source} data-first={!given.source || undefined} />
      </label>
      <label className="stacked">
        Translation
        <input {...plain} name="target" required defaultValue={given.target} data-first />
      </label>
      <label className="stacked">
        Note
        <input {...plain} name="note" />
      </label>
      <Buttons yes="Add" />
    </Dialog>
  );
}

export function GlossaryDialog(): ReactNode {
  const [query, setQuery] = useState("");
  const found = useAnswer(
    `${useStore((state) => state.library)} ${query}`,
    () => call("terms", { ...here(), query }),
    TYPING_MS,
  )?.value;
  const remove = (term: Term): unknown => call("removeTerm", { ...here(), term }).then(libraryChanged, complain);
  return (
    <Dialog title="Glossary and memory" size="wide">
      <div className="bar">
        <b>Memory</b>
        <span className="quiet">{found && counted(found.units, "unit")}</span>
        <span className="spacer" />
        <button type="button" onClick={() => chooseImport("tmx")}>
          Import TMX…
        </button>
        <button type="button" disabled={!found?.units} onClick={() => exportAs("memory")}>
          Export TMX…
        </button>
      </div>
      <div className="bar">
        <b>Glossary</b>
        <span className="quiet">{found && counted(found.total, "term")}</span>
        <span className="spacer" />
        <button type="button" onClick={() => set({ dialog: { kind: "term", source: query, target: "" } })}>
          Add…
        </button>
        <button type="button" onClick={() => chooseImport("glossary")}>
          Import CSV, TSV or TBX…
        </button>
        <button type="button" disabled={!found?.total} onClick={() => exportAs("glossary-csv")}>
          Export CSV…
        </button>
        <button type="button" disabled={!found?.total} onClick={() => exportAs("glossary-tbx")}>
          Export TBX…
        </button>
      </div>
      <Search label="Search the glossary" value={query} onChange={setQuery} />
      <div className="scrolling">
        <table>
          <thead>
            <tr>
              <th>Source term</th>
              <th>Translation</th>
              <th>Note</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {found?.terms.map((term) => (
              <tr key={`${term.source}\n${term.target}`}>
                <td dir="auto">{term.source}</td>
                <td dir="auto">{term.target}</td>
                <td dir="auto" className="quiet">
                  {term.note}
                </td>
                <td className="tight">
                  <button
                    type="button"
                    className="tool"
                    aria-label={`Remove ${term.source}`}
                    onClick={() => remove(term)}
                  >
                    <Trash2 />
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}

export function Concordance({ first }: { first: string }): ReactNode {
  const [query, setQuery] = useState(first);
  const units = useAnswer(query.trim() || undefined, () => call("concordance", { ...here(), query }), TYPING_MS)?.value;
  const cell = (text: string): ReactNode => (
    <td dir="auto">
      <TaggedText text={text} found={new RegExp(literally(query.trim()), "giu")} />
    </td>
  );
  return (
    <Dialog title="Concordance" size="wide">
      <Search label="Search the memory, in either language" value={query} onChange={setQuery} />
      <div className="scrolling">
        <table>
          <tbody>
            {units?.map(({ source, target }) => (
              <tr key={source}>
                {cell(source)}
                {cell(target)}
              </tr>
            ))}
          </tbody>
        </table>
        {units?.length === 0 && <p className="empty">The memory has nothing like it.</p>}
      </div>
    </Dialog>
  );
}
