import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { languageOf } from "../../shared/languages.ts";
import type { TagPair, Term } from "../../shared/resources.ts";
import { CONCORDANCE_UNITS } from "../../shared/resources.ts";
import { literally } from "../editor/highlights.ts";
import { Select, SOURCES } from "../frame/settings-fields.tsx";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { EntryList } from "../projects/entry-list.tsx";
import { TERM_KINDS, type TermKind, termOf } from "../projects/entry-row.tsx";
import { History } from "../projects/history.tsx";
import { announceChange, projectName, shownProject } from "../projects/projects.ts";
import { Search, TYPING_MS } from "../projects/search.tsx";
import { TaggedText } from "../segments/tagged-text.tsx";
import { complain, currentProject, get, here, LIBRARY_TABS, type LibraryTab, useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";
import { Buttons, Dialog } from "./dialog.tsx";

export function AddTerm(given: Pick<Term, "source" | "target">): ReactNode {
  const [kind, setKind] = useState<TermKind>("required");
  const add = async ({ source, target, note }: Record<string, string>): Promise<void> => {
    const change = await call("addTerm", { ...here(), term: termOf({ source, target, note }, kind) });
    announceChange(t("term.added"), currentProject(get()), change);
  };
  const plain = { autoComplete: "off", spellCheck: false, dir: "auto" };
  return (
    <Dialog title={t("term.title")} onSubmit={(values) => add(values).catch(complain)}>
      <label className="stacked">
        {t("term.source")}
        <input {...plain} name="source" required defaultValue={given.source} data-first={!given.source || undefined} />
      </label>
      <label className="stacked">
        {t("library.target")}
        <input
          {...plain}
          name="target"
          required
          disabled={kind === "untranslatable"}
          defaultValue={given.target}
          data-first
        />
      </label>
      <label className="stacked">
        {t("library.note")}
        <input {...plain} name="note" />
      </label>
      <Select<TermKind> label={t("library.kind")} value={kind} options={TERM_KINDS} onChange={setKind} />
      <Buttons yes={t("button.add")} />
    </Dialog>
  );
}

/** The open document's languages, or else those that the project has most of. */
function firstPair(): TagPair {
  const { run, preferences } = get();
  const [fullest] = shownProject(get())?.pairs ?? [];
  const to = run?.settings.to ?? fullest?.to ?? preferences.to ?? "en";
  return { from: run?.from ?? fullest?.from ?? (languageOf(to) === "en" ? "de" : "en"), to };
}

export function GlossaryDialog({ first = "terms" }: { first?: LibraryTab }): ReactNode {
  const project = useStore(shownProject);
  const [tab, setTab] = useState(first);
  const [pair, setPair] = useState(firstPair);
  const language = (side: keyof TagPair, label: string): ReactNode => (
    <Select<string>
      quiet
      label={label}
      value={languageOf(pair[side]) ?? ""}
      options={SOURCES}
      onChange={(value) => setPair({ ...pair, [side]: value })}
    />
  );
  if (!project) return null;
  return (
    <Dialog title={t("library.title", { name: projectName(project) })} size="wide">
      <div className="bar tabs">
        {LIBRARY_TABS.map((name) => (
          <button key={name} type="button" aria-pressed={name === tab} onClick={() => setTab(name)}>
            {t(`library.${name}`)}
          </button>
        ))}
        <span className="spacer" />
        {tab !== "history" && (
          <>
            {language("from", t("language.source"))}
            <ArrowRight className="quiet" />
            {language("to", t("language.target"))}
          </>
        )}
      </div>
      {tab === "history" ? (
        <History project={project.id} />
      ) : (
        <EntryList key={[tab, pair.from, pair.to].join()} collection={{ project: project.id, of: tab, ...pair }} />
      )}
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
    <Dialog title={t("concordance.title")} size="wide">
      <Search label={t("concordance.search")} value={query} onChange={setQuery} />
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
        {units?.length === 0 && <p className="empty">{t("concordance.none")}</p>}
        {units?.length === CONCORDANCE_UNITS && (
          <p className="empty">{t("concordance.more", { count: units.length })}</p>
        )}
      </div>
    </Dialog>
  );
}
