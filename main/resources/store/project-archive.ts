import { hash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, win32 } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { strFromU8, strToU8, unzipSync, type Zippable, zipSync } from "fflate";
import { type ErrorData, Failure } from "../../../shared/errors.ts";
import { enforce } from "../../../shared/limits.ts";
import { type ProjectSettings, projectSettings } from "../../../shared/projects.ts";
import { digest } from "../../../shared/work.ts";
import { openDatabase, STORE_FILE } from "./database.ts";
import { copyName } from "./documents.ts";
import { type Project, SETTINGS_FILE } from "./project.ts";
import type { Projects } from "./projects.ts";

const VERSION = 1;
/** Documents are mostly compressed already. */
const STORED = { level: 0 } as const;

/** A file that has changed since is another document. */
function originalOf(id: string, path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    return hash("sha256", bytes) === id ? bytes : undefined;
  } catch {
    return undefined;
  }
}

function withScratch<T>(project: Project, use: (folder: string) => T): T {
  const folder = mkdtempSync(join(project.folder, "scratch-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The store without the user's preferences and paths, and without what has been deleted. */
function portableStore(project: Project): Buffer {
  return withScratch(project, (folder) => {
    const path = join(folder, STORE_FILE);
    project.database.prepare("VACUUM INTO ?").run(path);
    const copy = new DatabaseSync(path);
    copy.function("basename", (each) => win32.basename(String(each)));
    copy.exec(
      `DELETE FROM preferences; DELETE FROM changes WHERE file IS NULL; UPDATE documents SET path = basename(path); VACUUM`,
    );
    copy.close();
    return readFileSync(path);
  });
}

/** A project as one ZIP file. `missing` names the documents that are no longer where they were, whose work goes without them. */
export function packProject(project: Project): { bytes: Uint8Array; missing: string[] } {
  const store = portableStore(project);
  const files: Zippable = {
    [SETTINGS_FILE]: strToU8(JSON.stringify({ version: VERSION, ...project.settings, reads: [] })),
    [STORE_FILE]: [store, { level: 3 }],
  };
  const missing: string[] = [];
  let total = store.length;
  for (const { id, name } of project.documents.recents()) {
    const bytes = originalOf(id, project.documents.find(id)?.path ?? "");
    total += bytes?.length ?? 0;
    enforce("fileBytes", total);
    if (bytes) files[`documents/${id}`] = [bytes, STORED];
    else missing.push(name);
  }
  return { bytes: zipSync(files), missing };
}

function contentsOf(archive: Uint8Array): { files: Record<string, Uint8Array | undefined>; settings: ProjectSettings } {
  let total = 0;
  try {
    const files = unzipSync(archive, {
      filter({ originalSize }) {
        total += originalSize;
        enforce("fileBytes", total);
        return true;
      },
    });
    const { version, ...settings } = JSON.parse(strFromU8(files[SETTINGS_FILE]));
    if (version > VERSION) throw new Failure("newerStore");
    return { files, settings: projectSettings.parse(settings) };
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("notAProject");
  }
}

/** A store from elsewhere must be sound, and have just our tables: a trigger or a view of its own could do anything to it. */
function hasOurStore(project: Project): boolean {
  const schemaOf = (database: DatabaseSync) =>
    JSON.stringify(database.prepare("SELECT type, name FROM sqlite_schema ORDER BY name").all());
  const { database, documents } = project;
  const ours = withScratch(project, (folder) => {
    using fresh = openDatabase(folder);
    return schemaOf(fresh);
  });
  const isSound = schemaOf(database) === ours && database.prepare("PRAGMA quick_check").get()?.quick_check === "ok";
  return isSound && documents.recents().every(({ id }) => digest.safeParse(id).success);
}

/**
 * Makes a new project of an archive, under a free name. An engine that is a server or a path is `dropped`, since text
 * may go to a server only if this machine's user has named it.
 */
export async function unpackProject(
  projects: Projects,
  archive: Uint8Array,
  name?: string,
): Promise<{ project: Project; dropped?: string }> {
  const { files, settings } = contentsOf(archive);
  const store = files[STORE_FILE];
  if (!store?.length) throw new Failure("notAProject");
  const dropped = /[/\\:]/.test(settings.model ?? "") ? settings.model : undefined;
  let free = settings.name;
  for (let number = 2; projects.find(free); number++) free = `${settings.name} (${number})`;
  const project = projects.unlisted();
  try {
    mkdirSync(project.folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(project.folder, STORE_FILE), store, { mode: 0o600 });
    if (!hasOurStore(project)) throw new Failure("notAProject");
    for (const { id, name: original } of project.documents.recents()) {
      const path = join(project.documents.copyFolder(id), copyName(original));
      const bytes = files[`documents/${id}`];
      mkdirSync(project.documents.copyFolder(id), { recursive: true });
      if (bytes) writeFileSync(path, bytes);
      project.documents.relocate(id, path);
    }
    await projects.configure(project, {
      ...settings,
      name: name ?? free,
      reads: [],
      model: dropped ? undefined : settings.model,
    });
    return { project, dropped };
  } catch (error) {
    rmSync(project.folder, { recursive: true, force: true });
    const isDamaged = error instanceof Failure && error.code === "cannotOpenStore";
    throw isDamaged ? Failure.from(error.data.parameters.cause as ErrorData) : error;
  }
}
