import { Scissors } from "lucide-react";
import { Toolbar } from "radix-ui";
import { Fragment, type ReactNode } from "react";
import { plainText } from "../../shared/markup.ts";
import type { Entry } from "../../shared/review.ts";
import { WORD } from "../editor/highlights.ts";
import { replaceIn } from "../editor/replace.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { TaggedText } from "../segments/tagged-text.tsx";
import { reshape } from "../state/editing.ts";
import { replaceTarget, targetOf } from "../state/segment-commands.ts";
import { prefer } from "../state/session.ts";
import { currentEntry, get, here, useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";
import { closeDialog, Dialog } from "./dialog.tsx";

/** A word with its space, or a few characters of a script that has no spaces up to its next mark. */
const STRETCH = /[^\s、，。；]+[\s、，。；]*/gu;

export function Split(): ReactNode {
  const entry = useStore(currentEntry);
  const words = [...(entry?.source.matchAll(STRETCH) ?? [])];
  const split = (at: number): void => {
    closeDialog();
    void reshape(() => call("split", { ...here(), segment: entry?.id ?? "", at }));
  };
  return (
    <Dialog title={t("split.title")} size="wide">
      <p className="quiet">{t(words.length > 1 ? "split.hint" : "split.oneWord")}</p>
      <Toolbar.Root className="gaps" aria-label={t("split.gaps")}>
        {words.map(({ 0: word, index }, place) => (
          <Fragment key={index}>
            {place > 0 && (
              <Toolbar.Button
                aria-label={t("split.before", { word: plainText(word, entry?.labels).trim() })}
                data-first={place === 1 || undefined}
                onClick={() => split(index)}
              >
                <Scissors />
              </Toolbar.Button>
            )}
            <span>
              <TaggedText text={word} labels={entry?.labels} />
            </span>
          </Fragment>
        ))}
      </Toolbar.Root>
    </Dialog>
  );
}

export function Spelling({ word }: { word: string }): ReactNode {
  const offers = useAnswer(word, () => call("respell", { ...here(), word }))?.value;
  const choose = (right: string): void => {
    const entry = currentEntry(get()) as Entry;
    closeDialog();
    replaceTarget(
      entry,
      replaceIn(targetOf(entry), WORD, (found) => (found === word ? right : found)),
    );
  };
  const learn = (): void => {
    closeDialog();
    prefer({ words: [...(get().preferences.words ?? []), word] });
  };
  return (
    <Dialog title={t("spelling.title", { word })}>
      <Toolbar.Root className="offers" orientation="vertical" aria-label={t("assistant.suggestions")}>
        {offers?.map((offer, index) => (
          <Toolbar.Button key={offer} autoFocus={index === 0} onClick={() => choose(offer)}>
            {offer}
          </Toolbar.Button>
        ))}
        {!offers?.length && <p className="quiet">{t(offers ? "spelling.none" : "spelling.looking")}</p>}
        <Toolbar.Button className="link" onClick={learn}>
          {t("spelling.learn")}
        </Toolbar.Button>
      </Toolbar.Root>
    </Dialog>
  );
}
