import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { LANGUAGES, languageOf } from "../../shared/languages.ts";
import type { Settings } from "../../shared/work.ts";
import { call } from "../link.ts";
import { languageName, t } from "../messages.ts";
import { useDownloads } from "../state/downloads.ts";
import { useAnswer } from "../use-answer.ts";

const REGIONS = ["en-GB", "en-US", "de-CH", "fr-CH", "fr-CA", "pt-BR", "pt-PT", "zh-TW"];

export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
  quiet,
  unserved = [],
}: {
  label: string;
  value: Value;
  options: Record<Value, string>;
  onChange(value: Value): void;
  /** Whether the label is only spoken. */
  quiet?: boolean;
  /** The languages among the options that need a model first. */
  unserved?: string[];
}): ReactNode {
  const { ready, lacking } = Object.groupBy(Object.entries<string>(options), ([key]) =>
    unserved.includes(languageOf(key) ?? "") ? "lacking" : "ready",
  );
  const items = (entries: [string, string][] = []): ReactNode =>
    entries.map(([key, name]) => (
      <option key={key} value={key}>
        {name}
      </option>
    ));
  return (
    <label className="select">
      {!quiet && <span className="quiet">{label}</span>}
      <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value as Value)}>
        {items(ready)}
        {lacking && <optgroup label={t("language.needsModel")}>{items(lacking)}</optgroup>}
      </select>
    </label>
  );
}

const named = (tags: string[]): Record<string, string> =>
  Object.fromEntries(tags.map((tag) => [tag, languageName(tag)]).sort(([, a], [, b]) => a.localeCompare(b)));

export const SOURCES = named(Object.keys(LANGUAGES));
export const TARGETS = named([...Object.keys(LANGUAGES), ...REGIONS]);

interface Props {
  settings: Settings;
  onChange(changes: Partial<Settings>): void;
}

export function LanguageFields({
  settings: { from, to, model },
  detected,
  onChange,
}: Props & { detected?: string }): ReactNode {
  const changes = useDownloads((state) => state.changes);
  const pair = { from: from ?? detected ?? "en", to };
  // A model that was chosen by name, such as a server's, says for itself what it can do.
  const unserved = useAnswer(model ? undefined : `${pair.from} ${to} ${changes}`, () => call("unserved", pair))?.value;
  const automatic =
    detected && !from ? t("language.detected", { language: languageName(detected) }) : t("language.detect");
  return (
    <>
      <Select<string>
        quiet
        label={t("language.source")}
        value={from ?? ""}
        options={{ "": automatic, ...SOURCES }}
        unserved={unserved?.sources}
        onChange={(value) => onChange({ from: value || undefined })}
      />
      <ArrowRight className="quiet" />
      <Select
        quiet
        label={t("language.target")}
        value={to}
        options={{ ...TARGETS, ...named([to]) }}
        unserved={unserved?.targets}
        onChange={(value) => onChange({ to: value })}
      />
    </>
  );
}

/** `device` is the one in use. */
export function ReadingFields({ settings, device, onChange }: Props & { device?: string }): ReactNode {
  const inUse = device && device !== "server" && settings.device === "auto" ? ` (${device.toUpperCase()})` : "";
  return (
    <>
      <Select
        label={t("settings.reading")}
        value={settings.read}
        options={{ auto: t("settings.automatic"), text: t("settings.text"), pixels: t("settings.pixels") }}
        onChange={(read) => onChange({ read })}
      />
      <Select
        label={t("settings.device")}
        value={settings.device}
        options={{ auto: t("settings.automatic") + inUse, cpu: "CPU", gpu: "GPU" }}
        onChange={(chosen) => onChange({ device: chosen })}
      />
    </>
  );
}
