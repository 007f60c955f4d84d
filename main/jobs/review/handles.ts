import { hash } from "node:crypto";
import { Failure } from "../../../shared/errors.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects.ts";
import type { Recent } from "../../../shared/review.ts";
import type { Project } from "../../resources/store/project.ts";
import type { Projects } from "../../resources/store/projects.ts";

/** What a window calls a document. One file may be in several projects, and its work in each stays apart. */
export const handleOf = (project: Project, id: string): string =>
  project.id === DEFAULT_PROJECT ? id : hash("sha256", project.id + id);

export function locate(projects: Projects, handle: string): { project: Project; id: string } {
  for (const project of projects.all())
    for (const { id } of project.documents.recents()) if (handleOf(project, id) === handle) return { project, id };
  throw new Failure("documentForgotten");
}

export function recentsOf(projects: Projects): Recent[] {
  return projects
    .all()
    .flatMap((project) =>
      project.documents.recents().map((each) => ({ ...each, id: handleOf(project, each.id), project: project.id })),
    );
}

/** The project in which a file is opened if none is demanded: the one that has it, and else the `usual` one. */
export function projectFor(projects: Projects, id: string, usual: Project): Project {
  const holders = usual.documents.find(id) ? [usual] : projects.all().filter(({ documents }) => documents.find(id));
  if (holders.length > 1)
    throw new Failure("inSeveralProjects", { names: holders.map(({ settings }) => settings.name).join(", ") });
  return holders[0] ?? usual;
}
