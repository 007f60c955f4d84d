import { type ReactNode, useEffect, useState } from "react";
import type { RecurringTerm } from "../../shared/analysis.ts";
import type { DocumentState } from "../../shared/review-api.ts";
import { closeDialog, Dialog } from "../dialogs/dialog.tsx";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { complain, currentProject, get, here, isInView, notify, set, useStore } from "../state/store.ts";
import { type Choice, ChoiceRow, ticked } from "./choice-row.tsx";
import { announceChange } from "./projects.ts";

/** Fewer are not worth an interruption. */
const FEWEST_OFFERED = 3;

/** Offers a new document's recurring terms once its first page is shown. */
export function useTermsOffer({ id, isNew }: DocumentState): void {
  const isShown = useStore(isInView);
  useEffect(() => {
    if (!isNew || !isShown) return;
    const offer = { label: t("recurring.settle"), act: () => set({ dialog: { kind: "recurringTerms" } }) };
    call("recurringTerms", { document: id }).then(
      ({ length: count }) =>
        count >= FEWEST_OFFERED && get().document?.id === id && notify(t("recurring.offer", { count }), { offer }),
      // Nobody has asked for it, and the document itself reports what is wrong with it.
      () => undefined,
    );
  }, [id, isNew, isShown]);
}

export function RecurringTerms(): ReactNode {
  const [choices, setChoices] = useState<Choice<RecurringTerm & { key: string }>[]>();
  useEffect(() => {
    call("recurringTerms", here()).then(
      (found) => setChoices(found.map((term) => ({ ...term, key: term.source, isTicked: false }))),
      complain,
    );
  }, []);
  const entries = ticked(choices ?? []);
  const add = async (): Promise<void> => {
    const { from = "", settings } = get().run ?? {};
    const project = currentProject(get());
    const change = await call("addEntries", { project, from, to: settings?.to ?? "", of: "terms", entries });
    closeDialog();
    announceChange(t("library.added"), project, change);
  };
  return (
    <Dialog title={t("recurring.title")} size="wide">
      <p className="quiet">{t("recurring.about")}</p>
      <div className="scrolling entries">
        {!choices && <progress aria-label={t("recurring.busy")} />}
        {choices?.length === 0 && <p className="empty">{t("recurring.none")}</p>}
        <table>
          <tbody>
            {choices?.map((choice, index) => (
              <ChoiceRow
                key={choice.key}
                choice={choice}
                label={t("recurring.use", { source: choice.key })}
                onChange={(changed) => setChoices(choices.with(index, changed))}
              >
                <td className="quiet" title={choice.example}>
                  {t("recurring.sentences", { count: choice.count })}
                </td>
              </ChoiceRow>
            ))}
          </tbody>
        </table>
      </div>
      <footer className="bar">
        <span className="spacer" />
        <button type="button" onClick={closeDialog}>
          {t("button.cancel")}
        </button>
        <button type="button" className="primary" disabled={entries.length === 0} onClick={() => add().catch(complain)}>
          {t("recurring.add", { count: entries.length })}
        </button>
      </footer>
    </Dialog>
  );
}
