import type { ReactNode } from "react";
import { plainText } from "../../shared/markup.ts";
import { t } from "../messages.ts";
import { useStore } from "../state/store.ts";

/** Says when edits cannot be stored, and shows them so that they can be copied. */
export function ConnectionBanner(): ReactNode {
  const unsaved = useStore((state) => state.unsaved);
  const connected = useStore((state) => state.connected);
  const typed = useStore((state) => state.unsaved && state.typed);
  if (connected && !unsaved) return null;
  return (
    <div className="banner grave" role="alert">
      <p>{connected ? t("unsaved.retrying", { cause: unsaved }) : t(unsaved ? "unsaved.stopped" : "engine.stopped")}</p>
      {Object.entries(typed || {}).map(([key, text]) => (
        <blockquote key={key} dir="auto">
          {plainText(text)}
        </blockquote>
      ))}
    </div>
  );
}
