import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { BatchFile, BatchProgress, Summary } from "../../shared/batch.ts";
import type { Bilingual } from "../../shared/options.ts";
import type { Grant, WindowEvent } from "../../shared/window-api.ts";
import type { Settings } from "../../shared/work.ts";
import { explain } from "../explain.ts";

interface BatchState {
  running: boolean;
  output?: string;
  files: Map<string, BatchFile>;
  progress?: BatchProgress;
  summary?: Summary;
  notice?: string;
  error?: string;
}

/** `files` is changed in place, since a folder can have tens of thousands. */
export const useBatch = create<BatchState>(() => ({ running: false, files: new Map() }));

interface BatchForm {
  output?: Grant;
  references?: Grant;
  settings?: Settings;
  bilingual?: Bilingual;
  watch?: boolean;
  password?: string;
}

/** What the form has been given. All but the password outlasts a reload. */
export const useBatchForm = create(
  persist((): BatchForm => ({}), {
    name: "batch",
    storage: createJSONStorage(() => sessionStorage),
    partialize: (form) => ({ ...form, password: undefined }),
  }),
);

export function hearBatch(event: Extract<WindowEvent, { type: "batch" }>["event"]): void {
  const { setState, getState } = useBatch;
  if (event.type === "started") setState({ running: true, output: event.output, files: new Map() }, true);
  else if (event.type === "ended") setState({ running: false, error: event.error && explain(event.error) });
  else if (event.type === "files")
    setState({ files: new Map(event.files.map((file) => [file.name, file])), summary: undefined });
  else if (event.type === "file") setState({ files: getState().files.set(event.file.name, event.file) });
  else if (event.type === "notice") setState({ notice: event.text });
  else setState(event.type === "summary" ? { summary: event.summary } : { progress: event.progress });
}
