import type { ReactNode } from "react";
import { ReadingFields } from "../frame/settings-fields.tsx";
import { t } from "../messages.ts";
import { configure } from "../state/session.ts";
import { useStore } from "../state/store.ts";
import { Dialog } from "./dialog.tsx";

export function SettingsDialog(): ReactNode {
  const run = useStore((state) => state.run);
  return (
    <Dialog title={t("settings.title")}>
      {run && <ReadingFields settings={run.settings} device={run.account?.device} onChange={configure} />}
      <p className="quiet">{t("settings.hint")}</p>
    </Dialog>
  );
}
