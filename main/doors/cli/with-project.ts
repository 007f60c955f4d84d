import type { Project } from "../../resources/store/project.ts";
import type { Projects } from "../../resources/store/projects.ts";
import { say } from "./terminal.ts";

export const openProjects = async (): Promise<Projects> =>
  (await import("../../resources/store/projects.ts")).storedProjects();

/**
 * For a command that stores something. One that only reads refuses a name that it does not know. A project that was
 * made for work that then fails is not kept.
 */
export async function inProject<Result>(name: string, work: (project: Project) => Promise<Result>): Promise<Result> {
  const projects = await openProjects();
  const found = projects.find(name);
  if (found) return work(found);
  const project = await projects.create(name);
  const result = await work(project).catch(async (error) => {
    await projects.erase(project);
    throw error;
  });
  say(`Created the project "${project.settings.name}".`);
  return result;
}

export const ensureProject = (name: string): Promise<Project> => inProject(name, async (project) => project);
