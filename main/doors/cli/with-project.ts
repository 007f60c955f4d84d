import type { Project } from "../../resources/store/project.ts";
import type { Projects } from "../../resources/store/projects.ts";
import { say } from "./terminal.ts";

export const openProjects = async (): Promise<Projects> =>
  (await import("../../resources/store/projects.ts")).storedProjects();

/** For a command that stores something. One that only reads refuses a name that it does not know. */
export async function ensureProject(name: string): Promise<Project> {
  const projects = await openProjects();
  const found = projects.find(name);
  if (found) return found;
  const project = await projects.create(name);
  say(`Created the project "${project.settings.name}".`);
  return project;
}
