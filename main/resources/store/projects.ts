import { randomBytes } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { ModelOptions } from "../../../shared/options.ts";
import { DEFAULT_PROJECT, type ProjectSettings, projectId, projectSettings } from "../../../shared/projects.ts";
import type { TagPair } from "../../../shared/resources.ts";
import { dataFolder } from "../../support/folders.ts";
import { once, remember } from "../../support/lists.ts";
import { Library } from "./library.ts";
import { PROJECTS_FOLDER, Project, SETTINGS_FILE } from "./project.ts";

const folded = (name: string): string => name.normalize().trim().toLowerCase();

/** All projects under one folder, which is itself the default project. */
export class Projects {
  readonly #root: string;
  readonly #projects = new Map<string, Project>();
  readonly #libraries = new Map<string, Library>();

  constructor(root: string) {
    this.#root = root;
  }

  get default(): Project {
    return this.#at(DEFAULT_PROJECT);
  }

  /** The default first, and the others by name. */
  all(): Project[] {
    const folder = join(this.#root, PROJECTS_FOLDER);
    const ids = (existsSync(folder) ? readdirSync(folder) : []).filter((id) => this.#exists(id));
    const others = ids.map((id) => this.#at(id)).sort((a, b) => a.settings.name.localeCompare(b.settings.name));
    return [this.default, ...others];
  }

  /** By its id, or by its name in any case. */
  find(name: string): Project | undefined {
    if (this.#exists(name)) return this.#at(name);
    return this.all().find(({ id, settings }) => [id, folded(settings.name)].includes(folded(name)));
  }

  get(name: string): Project {
    const found = this.find(name);
    if (found) return found;
    throw new Failure("noSuchProject", {
      name,
      known: this.all()
        .map(({ settings }) => settings.name)
        .join(", "),
    });
  }

  /** A project that is not listed until its settings are saved. */
  unlisted(): Project {
    return this.#at(randomBytes(8).toString("hex"));
  }

  async create(name: string): Promise<Project> {
    const project = this.unlisted();
    await this.configure(project, { name, reads: [] });
    return project;
  }

  async configure(project: Project, wanted: ProjectSettings): Promise<void> {
    const { data: settings } = projectSettings.safeParse(wanted);
    if (!settings) throw new Failure("projectSettingsInvalid");
    const namesake = this.find(settings.name);
    if (namesake && namesake !== project) throw new Failure("projectExists", { name: settings.name });
    await project.save({ ...settings, reads: [...new Set(settings.reads)].filter((id) => id !== project.id) });
  }

  /** The projects that have attached this one. */
  readersOf({ id }: Project): Project[] {
    return this.all().filter(({ settings }) => settings.reads.includes(id));
  }

  async erase(project: Project): Promise<void> {
    const readers = this.readersOf(project);
    project.erase();
    // Their cached drafts may hold its wording.
    for (const { documents } of readers) documents.dropOldDrafts(0);
    for (const reader of readers) {
      const { settings } = reader;
      await reader.save({ ...settings, reads: settings.reads.filter((id) => id !== project.id) });
    }
  }

  /** Itself, then those that it has attached. What they have attached in turn is not passed on. */
  readBy(project: Project): Project[] {
    return [project, ...project.settings.reads.filter((id) => this.#exists(id)).map((id) => this.#at(id))];
  }

  library(project: Project, { from, to }: TagPair): Library {
    const make = () => new Library(() => this.readBy(project), { from, to });
    return remember(this.#libraries, `${project.id} ${from} ${to}`, make);
  }

  /** Has each library notice what was changed past it. Returns those that had missed something. */
  refresh(): Library[] {
    for (const key of this.#libraries.keys()) if (!this.#exists(key.split(" ")[0])) this.#libraries.delete(key);
    return [...this.#libraries.values()].filter((library) => library.refresh());
  }

  /** Changes whenever a term or a unit that the project can read does. Empty if there has never been one. */
  stamp(project: Project): string {
    return this.readBy(project)
      .map(({ changes }) => changes.stamp)
      .join("");
  }

  #exists(id: string): boolean {
    return (
      id === DEFAULT_PROJECT ||
      (projectId.safeParse(id).success && existsSync(join(this.#at(id).folder, SETTINGS_FILE)))
    );
  }

  #at(id: string): Project {
    const folder = id === DEFAULT_PROJECT ? this.#root : join(this.#root, PROJECTS_FOLDER, id);
    return remember(this.#projects, id, () => new Project(id, folder));
  }
}

/** Those in the data folder. */
export const storedProjects = once(() => new Projects(join(dataFolder(), "review")));

/** A project's engine, formality and instructions, where the user has given none for this job. */
export function withSettingsOf<Options extends Partial<ModelOptions>>(project: Project, options: Options): Options {
  const { model, formality, instructions } = project.settings;
  const all = [...Object.entries({ model, formality, instructions }), ...Object.entries(options)];
  return Object.fromEntries(all.filter(([, value]) => value !== undefined)) as Options;
}
