import { Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ModelEntry } from "../../shared/models.ts";
import { call } from "../link.ts";
import { duration, languageName, locale, t } from "../messages.ts";
import { change, download, sizeOf } from "./adding.tsx";

const MOST_NAMED = 4;

function purposeOf({ kind, directions }: ModelEntry): string {
  if (kind === "fonts") return t("models.typefaces");
  if (kind === "reader") return t("models.reader");
  if (kind === "scoring") return t("models.scoring");
  const spoken = (codes: string[]): string =>
    codes.length > MOST_NAMED ? t("models.languages", { count: codes.length }) : codes.map(languageName).join(", ");
  return directions
    .map(({ from, to }) => (String(from) === String(to) ? spoken(from) : `${spoken(from)} → ${spoken(to)}`))
    .join("; ");
}

function Merits({ entry, pair }: { entry: ModelEntry; pair: string }): ReactNode {
  const { kind, scores, secondsPerPage, isRemote } = entry;
  if (isRemote) return <b>{t("models.remote")}</b>;
  if (secondsPerPage !== undefined) return t("models.speed", { time: duration(Math.max(1, secondsPerPage)) });
  if (kind === "gguf") return t("models.llm");
  const score =
    scores.find(({ from, to }) => pair.startsWith(`${from} ${to}`)) ?? (scores.length === 1 ? scores[0] : undefined);
  if (!score) return null;
  return (
    <>
      BLEU {score.bleu.toLocaleString(locale, { minimumFractionDigits: 1 })}{" "}
      <span className="quiet">{score.testSet}</span>
    </>
  );
}

function Actions({ entry: { name, state }, isBusy }: { entry: ModelEntry; isBusy: boolean }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  if (state === "embedded") return <span className="quiet">{t("models.builtIn")}</span>;
  const remove = (): void => {
    setAsking(false);
    void change(name, () => call("removeModel", { model: name }));
  };
  if (isAsking)
    return (
      <span className="bar" role="alert">
        {t("models.removeQuestion")}
        <button type="button" disabled={isBusy} onClick={remove}>
          {t("models.remove")}
        </button>
        <button type="button" ref={(button) => button?.focus()} onClick={() => setAsking(false)}>
          {t("button.cancel")}
        </button>
      </span>
    );
  return (
    <span className="bar">
      {state !== "installed" && (
        <button
          type="button"
          disabled={isBusy}
          aria-label={t("models.downloadNamed", { names: name })}
          onClick={() => download([name])}
        >
          <Download />
          {state === "partial" ? t("button.resume") : t("models.download")}
        </button>
      )}
      {state !== "available" && (
        <button
          type="button"
          disabled={isBusy}
          aria-label={t("models.removeNamed", { name })}
          onClick={() => setAsking(true)}
        >
          <Trash2 />
          {t("models.remove")}
        </button>
      )}
    </span>
  );
}

export function ModelRow({ entry, pair, isBusy }: { entry: ModelEntry; pair: string; isBusy: boolean }): ReactNode {
  const { name, source, bytes, licence } = entry;
  return (
    <tr>
      <td className="tight" title={source}>
        <b>{name}</b>
      </td>
      <td>{purposeOf(entry)}</td>
      <td className="tight">{bytes > 0 && sizeOf(bytes)}</td>
      <td className="tight">{licence !== "unknown" && licence}</td>
      <td>
        <Merits entry={entry} pair={pair} />
      </td>
      <td className="tight">
        <Actions entry={entry} isBusy={isBusy} />
      </td>
    </tr>
  );
}
