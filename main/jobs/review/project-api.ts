import { Failure } from "../../../shared/errors.ts";
import type { PROJECT_REQUESTS } from "../../../shared/project-api.ts";
import type { ReviewApi } from "../../../shared/review-api.ts";
import { copyName } from "../../resources/store/documents.ts";
import { moveDocument } from "../../resources/store/move-document.ts";
import type { Project } from "../../resources/store/project.ts";
import { reading } from "../../support/files.ts";
import { entriesOf, exportEntries, importEntries } from "../projects/library-files.ts";
import { handleOf, locate } from "./handles.ts";
import type { Sessions } from "./sessions.ts";

const archives = () => import("../../resources/store/project-archive.ts");

/** A window may name a model or a server, but no path. */
const NAME_OR_SERVER = /^(?:\w[\w.+-]*|https?:\/\/\S+)$/;

/** The part of the review API that looks after projects, and their glossaries and memories. */
export function projectApi(sessions: () => Sessions): Pick<ReviewApi, keyof typeof PROJECT_REQUESTS> {
  const projectOf = (id: string): Project => sessions().projects.get(id);
  /** Has the open documents follow a change once it is made. */
  const followed = <Result>(result: Result): Result => {
    sessions().followLibraries();
    return result;
  };

  return {
    createProject: async ({ name }) => (await sessions().projects.create(name)).id,
    async configureProject({ project: id, settings }) {
      const project = projectOf(id);
      const before = project.settings;
      if (settings.model !== before.model && !NAME_OR_SERVER.test(settings.model ?? "usual"))
        throw new Failure("badRequest", { detail: "an engine is a model's name or a server's address" });
      await sessions().projects.configure(project, settings);
      sessions().followLibraries();
      const changesEngine = (["model", "formality", "instructions"] as const).some(
        (key) => settings[key] !== before[key],
      );
      if (changesEngine) sessions().restart(project);
    },
    async eraseProject({ project: id }) {
      const { projects } = sessions();
      const project = projectOf(id);
      for (const each of [project, ...projects.readersOf(project)]) sessions().closeAll(each);
      followed(await projects.erase(project));
    },
    async exportProject({ project }) {
      const name = `${copyName(projectOf(project).settings.name)}.zip`;
      return { name, ...(await archives()).packProject(projectOf(project)) };
    },
    async importProject({ file }) {
      const { unpackProject } = await archives();
      const { project, dropped } = await reading(file, (bytes) => unpackProject(sessions().projects, bytes));
      return { project: project.id, dropped };
    },
    async moveDocument({ document, project }) {
      const { id, project: from } = locate(sessions().projects, document);
      sessions().close(document);
      moveDocument(id, from, projectOf(project));
      return followed(handleOf(projectOf(project), id));
    },

    entries: async ({ project, of, query, start, most, ...pair }) =>
      entriesOf(projectOf(project), of, pair).search(query, start, most),
    addEntries: async ({ project, of, entries, file, ...pair }) =>
      followed(entriesOf(projectOf(project), of, pair).add(entries, file)),
    replaceEntry: async ({ project, of, entry, successor, ...pair }) =>
      followed(entriesOf(projectOf(project), of, pair).replace(entry, successor)),
    importEntries: async ({ project, of, file, ...pair }) =>
      followed(await importEntries(projectOf(project), of, pair, file)),
    exportEntries: ({ project, format, ...pair }) => exportEntries(projectOf(project), format, pair),
    changes: async ({ project }) => projectOf(project).changes.list(),
    undoChange: async ({ project, change }) => followed(projectOf(project).changes.undo(change)),
    forgetEdits: async ({ project }) => projectOf(project).changes.forgetEdits(),
  };
}
