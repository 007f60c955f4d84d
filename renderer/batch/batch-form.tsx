import { FolderOpen, Play, Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Bilingual } from "../../shared/options.ts";
import type { Grant } from "../../shared/window-api.ts";
import type { Settings } from "../../shared/work.ts";
import { Select, SettingsFields } from "../frame/settings-fields.tsx";
import { call } from "../link.ts";
import { complain, get, set, useStore } from "../state/store.ts";

const LAYOUTS: Record<Bilingual | "", string> = {
  "": "Translation only",
  side: "Side by side",
  alternate: "Page after page",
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
  const [output, setOutput] = useState<Grant>();
  const [references, setReferences] = useState<Grant>();
  const [settings, setSettings] = useState<Settings>({
    to: get().preferences.to ?? "en",
    read: "auto",
    device: "auto",
  });
  const [bilingual, setBilingual] = useState<Bilingual | "">("");
  const [watch, setWatch] = useState(false);
  const [password, setPassword] = useState("");
  if (!input && !desktop)
    return (
      <p className="empty">
        A browser cannot hand over a folder. Start Interline with one: <code>interline review FOLDER</code>
      </p>
    );
  const start = (): Promise<void> =>
    call("startBatch", {
      input: input?.grant ?? "",
      output: output?.grant,
      references: references?.grant,
      settings,
      bilingual: bilingual || undefined,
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
          <Folder label="From" folder={input} otherwise="Choose a folder…" onChoose={(folder) => set({ folder })} />
          <Folder
            label="Into"
            folder={output}
            otherwise={input ? `${input.name} (${settings.to})` : "A folder beside it"}
            onChoose={setOutput}
          />
          {desktop && <Folder label="References" folder={references} otherwise="None" onChoose={setReferences} />}
        </div>
        <div className="bar">
          <SettingsFields settings={settings} onChange={(changes) => setSettings({ ...settings, ...changes })} />
        </div>
        <div className="bar">
          <Select label="Layout" value={bilingual} options={LAYOUTS} onChange={setBilingual} />
          <label className="select">
            <span className="quiet">Password</span>
            <input
              type="password"
              autoComplete="off"
              placeholder="for encrypted files"
              value={password}
              onChange={({ target }) => setPassword(target.value)}
            />
          </label>
          <label>
            <input type="checkbox" checked={watch} onChange={({ target }) => setWatch(target.checked)} /> Keep watching
            for new files
          </label>
        </div>
      </fieldset>
      <button type="submit" className={running ? undefined : "primary"} disabled={!input}>
        {running ? <Square /> : <Play />}
        {running ? "Stop" : "Convert"}
      </button>
    </form>
  );
}
