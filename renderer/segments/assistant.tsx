import { diffWords } from "diff";
import { CircleCheck, Info, OctagonAlert, Plus, SpellCheck, TriangleAlert } from "lucide-react";
import { createElement, type ReactNode } from "react";
import { plainText } from "../../shared/markup.ts";
import { type Entry, LONGEST_TEXT } from "../../shared/review.ts";
import { editTarget } from "../editor/views.ts";
import { CommandButton } from "../frame/command-button.tsx";
import { call } from "../link.ts";
import { describe, t } from "../messages.ts";
import { change, useTyped, write } from "../state/editing.ts";
import { spellKeys } from "../state/keys.ts";
import { replaceTarget } from "../state/segment-commands.ts";
import { here, set, useStore } from "../state/store.ts";
import { BuiltInTerms } from "./built-in-terms.tsx";
import { differences } from "./differences.tsx";
import type { Help } from "./help.ts";
import { Origin } from "./origin.tsx";
import { Tags } from "./tags.tsx";

const GRADES = { error: OctagonAlert, warning: TriangleAlert, note: Info };

function Checks({ entry, misspelt }: { entry: Entry; misspelt: string[] }): ReactNode {
  return (
    <ul id="checks" className="checks" aria-label={t("assistant.checks")} aria-live="polite">
      {entry.problems.map((problem) => (
        <li key={problem.check} className={problem.grade}>
          {createElement(GRADES[problem.grade])}
          <span>{describe(problem)}</span>
        </li>
      ))}
      {misspelt.length > 0 && (
        <li className="note">
          <SpellCheck />
          <span>
            {t("assistant.spelling")}{" "}
            {misspelt.map((word) => (
              <button
                key={word}
                type="button"
                className="link"
                data-misspelt
                onClick={() => set({ dialog: { kind: "spelling", word } })}
              >
                {word}
              </button>
            ))}
          </span>
        </li>
      )}
      {entry.problems.length + misspelt.length === 0 && (
        <li className="good">
          <CircleCheck />
          <span>{t("assistant.checksPass")}</span>
        </li>
      )}
    </ul>
  );
}

function Suggestions({ entry, matches }: { entry: Entry; matches: Help["matches"] }): ReactNode {
  const asked = useStore(({ alternatives }) =>
    alternatives?.segment === entry.id && alternatives.source === entry.source ? alternatives : undefined,
  );
  const [source, target] = [entry.source, entry.target].map((markup) => plainText(markup, entry.labels));
  const offers = [
    ...matches.map((match) => ({
      markup: match.markup,
      from: `${match.likeness}%`,
      text: (
        <>
          {match.likeness < 100 && <small dir="auto">{differences(diffWords(match.source, source))}</small>}
          {match.target}
        </>
      ),
    })),
    ...(asked?.targets ?? [])
      .filter((markup) => markup !== entry.target)
      .map((markup) => ({
        markup,
        from: t("assistant.model"),
        text: differences(diffWords(target, plainText(markup, entry.labels)).filter(({ removed }) => !removed)),
      })),
  ];
  return (
    <section aria-label={t("assistant.suggestions")}>
      <h2>
        {t("assistant.suggestions")} <CommandButton name="alternatives" text={t("command.alternatives")} />
      </h2>
      {offers.map(({ markup, from, text }, index) => (
        <button
          key={`${from} ${markup}`}
          type="button"
          className="suggestion"
          onClick={() => replaceTarget(entry, markup)}
        >
          <span className="origin">
            {from}
            {index < 9 && <kbd>{spellKeys(`$mod+${index + 1}`)}</kbd>}
          </span>
          <span dir="auto">{text}</span>
        </button>
      ))}
      {asked && !asked.targets && <p className="quiet">{t("assistant.asking")}</p>}
      {offers.length === 0 && (!asked || asked.targets) && (
        <p className="quiet">{t(asked ? "assistant.noAlternative" : "assistant.noMatch")}</p>
      )}
    </section>
  );
}

function Comment({ entry }: { entry: Entry }): ReactNode {
  return (
    <textarea
      name="comment"
      aria-label={t("command.comment")}
      placeholder={t("command.comment")}
      value={useTyped("comment", entry.id, entry.comment ?? "")}
      dir="auto"
      maxLength={LONGEST_TEXT}
      spellCheck={false}
      onChange={({ target }) => write("comment", entry, target.value)}
    />
  );
}

/** Checks, suggestions, terms and the comment of the current segment. */
export function Assistant({ entry, help }: { entry?: Entry; help: Help }): ReactNode {
  if (!entry)
    return (
      <aside className="assistant" aria-label={t("assistant.title")}>
        <p className="empty">{t("assistant.pick")}</p>
      </aside>
    );
  return (
    <aside className="assistant" aria-label={t("assistant.title")}>
      <section aria-label={t("assistant.status")}>
        <h2>
          {t(`status.${entry.status}`)}{" "}
          {entry.status === "draft" && (
            <span className="quiet">{t("score.estimated", { score: Math.round(entry.quality) })}</span>
          )}
        </h2>
        <Checks entry={entry} misspelt={help.misspelt} />
        {entry.exception && <CommandButton name="applyToRepeats" text={t("command.applyToRepeats")} />}
        {entry.inRegion && <CommandButton name="removeRegion" text={t("command.removeRegion")} />}
        <Origin entry={entry} />
      </section>
      {entry.detached ? (
        <section aria-label={t("assistant.detached")}>
          <p>{entry.comment}</p>
          <p className="quiet">{t("assistant.detachedHint")}</p>
          <button type="button" onClick={() => change(() => call("apply", { ...here(), patch: [[entry.id, null]] }))}>
            {t("assistant.discard")}
          </button>
        </section>
      ) : (
        <>
          <Tags entry={entry} />
          <Suggestions entry={entry} matches={help.matches} />
          <section aria-label={t("assistant.terms")}>
            <h2>
              {t("assistant.terms")} <CommandButton name="addTerm" icon={Plus} text={t("button.add")} />
            </h2>
            {help.terms.map(({ source, target, note }) => (
              <button
                key={`${source} ${target}`}
                type="button"
                className="suggestion"
                title={t("assistant.insert")}
                onClick={() => editTarget(({ tr }) => tr.insertText(target))}
              >
                <span>
                  <bdi>{source}</bdi> →{" "}
                  <b>
                    <bdi>{target}</bdi>
                  </b>
                  {note && <small>{note}</small>}
                </span>
              </button>
            ))}
            <BuiltInTerms terms={entry.builtInTerms} />
          </section>
          <Comment key={entry.id} entry={entry} />
        </>
      )}
    </aside>
  );
}
