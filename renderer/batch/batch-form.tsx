import { FolderOpen, Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import type { Bilingual } from "../../shared/options.ts";
import type { Grant } from "../../shared/window-api.ts";
import type { Settings } from "../../shared/work.ts";
import { LanguageFields, ReadingFields, Select } from "../frame/settings-fields.tsx";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { PasswordField } from "../projects/files-field.tsx";
import { ProjectField } from "../projects/project-field.tsx";
import { complain, currentProject, get, set, useStore } from "../state/store.ts";
import { useBatchForm } from "./batch-state.ts";

const LAYOUTS: Record<Bilingual | "", string> = {
  "": t("batch.layout.plain"),
  side: t("batch.layout.side"),
  alternate: t("batch.layout.alternate"),
};

function Folder({
  label,
  folder,
  otherwise,
  onChoose,
}: {
  label: string;
  folder?: Grant;
  otherwise: string;
  onChoose(folder: Grant): void;
}): ReactNode {
  const desktop = useStore((state) => state.desktop);
  const choose = (): unknown =>
    call("choose", { what: "folder" }).then((chosen) => chosen && onChoose(chosen), complain);
  return (
    <div className="select">
      <span className="quiet">{label}</span>
      {desktop ? (
        <button type="button" aria-label={`${label}: ${folder?.name ?? otherwise}`} onClick={choose}>
          <FolderOpen />
          {folder?.name ?? otherwise}
        </button>
      ) : (
        <b>{folder?.name ?? otherwise}</b>
      )}
    </div>
  );
}

export function BatchForm({ running }: { running: boolean }): ReactNode {
  const input = useStore((state) => state.folder);
  const desktop = useStore((state) => state.desktop);
  const usual = useStore(({ preferences }) => preferences.to) ?? "en";
  const form = useBatchForm();
  const { output, references, bilingual, watch = false, password = "" } = form;
  const settings: Settings = form.settings ?? { to: usual, read: "auto", device: "auto" };
  const fill = useBatchForm.setState;
  const configure = (changes: Partial<Settings>): unknown => fill({ settings: { ...settings, ...changes } });
  if (!input && !desktop)
    return (
      <p className="empty">
        {t("batch.needsFolder")} <code>interline review FOLDER</code>
      </p>
    );
  const start = (): Promise<void> =>
    call("startBatch", {
      input: input?.grant ?? "",
      output: output?.grant,
      references: references?.grant,
      settings,
      project: currentProject(get()),
      bilingual,
      password: password || undefined,
      watch,
    });
  return (
    <form
      className="batch-form"
      onSubmit={(event) => {
        event.preventDefault();
        (running ? call("stopBatch", {}) : start()).catch(complain);
      }}
    >
      <fieldset disabled={running}>
        <div className="bar">
          <Folder
            label={t("batch.from")}
            folder={input}
            otherwise={t("batch.choose")}
            onChoose={(folder) => set({ folder })}
          />
          <Folder
            label={t("batch.into")}
            folder={output}
            otherwise={input ? `${input.name} (${settings.to})` : t("batch.beside")}
            onChoose={(folder) => fill({ output: folder })}
          />
          {desktop && (
            <Folder
              label={t("batch.references")}
              folder={references}
              otherwise={t("batch.none")}
              onChoose={(folder) => fill({ references: folder })}
            />
          )}
        </div>
        <div className="bar">
          <ProjectField />
          <LanguageFields settings={settings} onChange={configure} />
          <ReadingFields settings={settings} onChange={configure} />
        </div>
        <div className="bar">
          <Select
            label={t("batch.layout")}
            value={bilingual ?? ""}
            options={LAYOUTS}
            onChange={(value) => fill({ bilingual: value || undefined })}
          />
          <PasswordField value={password} onChange={(typed) => fill({ password: typed })} />
          <label>
            <input type="checkbox" checked={watch} onChange={({ target }) => fill({ watch: target.checked })} />{" "}
            {t("batch.watch")}
          </label>
        </div>
      </fieldset>
      <button
        type="submit"
        className={running ? undefined : "primary"}
        disabled={!input}
        // The second click of a double click would stop what the first has started.
        onClick={(event) => event.detail > 1 && event.preventDefault()}
      >
        {running ? <Square /> : <Play />}
        {t(running ? "button.stop" : "batch.convert")}
      </button>
    </form>
  );
}
