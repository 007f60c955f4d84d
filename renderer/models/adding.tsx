import type { ReactNode } from "react";
import { formatBytes } from "../../shared/wording.ts";
import { call } from "../link.ts";
import { locale, t } from "../messages.ts";
import { changeModels, useDownloads } from "../state/downloads.ts";
import { configure } from "../state/session.ts";
import { complain, get } from "../state/store.ts";

export const sizeOf = (bytes: number): string => formatBytes(bytes, locale);

/** The open document goes on with the models that there are now. */
export async function change(label: string, how: () => Promise<unknown>): Promise<boolean> {
  const isDone = await changeModels(label, how);
  if (isDone && get().run) await configure({});
  return isDone;
}

export const download = (names: string[]): Promise<boolean> =>
  change(names[0], async () => {
    for (const model of names) await call("addModel", { model });
  });

export function AddingProgress(): ReactNode {
  const progress = useDownloads((state) => state.progress);
  if (!progress) return null;
  const { name, done, total, isMeasuring } = progress;
  return (
    <div className="bar banner">
      <b>{name}</b>
      <progress aria-label={t("models.downloaded")} value={total > 0 ? done : undefined} max={total || 1} />
      <span>
        {isMeasuring && t("models.measuring")}
        {total > 0 && t("models.progress", { done: sizeOf(done), total: sizeOf(total) })}
      </span>
      <span className="spacer" />
      <button type="button" onClick={() => call("stopAdding", {}).catch(complain)}>
        {t("button.stop")}
      </button>
    </div>
  );
}
