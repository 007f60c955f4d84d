import type { ReactNode } from "react";
import type { Term } from "../../shared/resources.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { announceChange } from "../projects/projects.ts";
import { complain, currentProject, get, here, set } from "../state/store.ts";

async function forbid(term: Term): Promise<void> {
  const change = await call("addTerm", { ...here(), term: { ...term, forbidden: true } });
  announceChange(t("builtIn.forbidden", { target: term.target }), currentProject(get()), change);
}

/** What a draft owes to the built-in termbase. Either button puts a term into the glossary, which always wins. */
export function BuiltInTerms({ terms = [] }: { terms?: Term[] }): ReactNode {
  return [...new Map(terms.map((term) => [term.source, term])).values()].map(({ source, target }) => (
    <p key={source} className="built-in-term">
      <span>
        <bdi>{source}</bdi> → <bdi>{target}</bdi>
      </span>
      <small className="quiet">{t("builtIn.label")}</small>
      <button type="button" className="link" onClick={() => set({ dialog: { kind: "term", source, target } })}>
        {t("builtIn.change")}
      </button>
      <button type="button" className="link" onClick={() => forbid({ source, target }).catch(complain)}>
        {t("builtIn.forbid")}
      </button>
    </p>
  ));
}
