import { Globe } from "lucide-react";
import type { ReactNode } from "react";
import { languageOf } from "../../shared/languages.ts";
import type { ModelEntry } from "../../shared/models.ts";
import { QUALITIES, type Quality } from "../../shared/options.ts";
import type { RunState } from "../../shared/review-api.ts";
import { Select } from "../frame/settings-fields.tsx";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { useDownloads } from "../state/downloads.ts";
import { configure } from "../state/session.ts";
import { set } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";

/** No model's name begins with a colon. */
const AUTOMATIC = ":";
const MORE = ":more";

function serves({ state, directions }: ModelEntry, from: string, to: string): boolean {
  const has = (languages: string[], tag: string): boolean => languages.includes(languageOf(tag) ?? "");
  return (
    (state === "installed" || state === "embedded") && directions.some((way) => has(way.from, from) && has(way.to, to))
  );
}

/** Who translates this document: the installed models together, at some quality, or one of them alone. */
export function EnginePicker({ run: { settings, from: detected, model, quality } }: { run: RunState }): ReactNode {
  const changes = useDownloads((state) => state.changes);
  const from = settings.from ?? detected ?? "en";
  const { to } = settings;
  const models = useAnswer(`${from} ${to} ${changes}`, () => call("models", { from, to }))?.value;
  if (!models) return null;
  const { entries, using, strong } = models;
  const quick = using?.join(" + ");
  const hasBoth = !!quick && !!strong;
  const able = entries.filter((entry) => entry.name === settings.model || serves(entry, from, to));
  const options: Record<string, string> = Object.fromEntries([
    // A project's model stands in the place of the automatic choice.
    ...(model && !settings.model
      ? [[AUTOMATIC, t("engine.ofProject", { name: model })]]
      : hasBoth
        ? QUALITIES.map((level) => [AUTOMATIC + level, t(`quality.${level}`, { quick, strong })])
        : [[AUTOMATIC, strong ?? (quick || t("settings.automatic"))]]),
    ...able
      .filter(({ name }) => hasBoth || !!model || name !== (strong ?? quick))
      .map(({ name, isRemote }) => [name, t(isRemote ? "engine.remote" : "engine.alone", { name })]),
    [MORE, t("engine.more")],
  ]);
  function choose(value: string): void {
    if (value === MORE) set({ dialog: { kind: "models" } });
    else if (!value.startsWith(AUTOMATIC)) void configure({ model: value, quality: undefined });
    else void configure({ model: undefined, quality: (value.slice(AUTOMATIC.length) || undefined) as Quality });
  }
  const chosen = settings.model ?? AUTOMATIC + (hasBoth && !model ? (settings.quality ?? quality ?? "fast") : "");
  return <Select<string> quiet label={t("engine.label")} value={chosen} options={options} onChange={choose} />;
}

export function EngineBanners({ run: { account } }: { run: RunState }): ReactNode {
  return (
    <>
      {account?.remote && (
        <p className="banner bar" role="status">
          <Globe /> {t("engine.sentTo", { host: account.remote })}
        </p>
      )}
      {!!account?.notices.length && (
        <p className="banner" role="status" lang="en">
          {account.notices.join(" ")}
        </p>
      )}
    </>
  );
}
