import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { Failure } from "../../../../shared/errors.ts";
import type { ProjectSettings, ProjectSummary } from "../../../../shared/projects.ts";
import { counted } from "../../../../shared/wording.ts";
import type { Projects } from "../../../resources/store/projects.ts";
import { checkOutputs, reading, writeOutput } from "../../../support/files.ts";
import { sum } from "../../../support/lists.ts";
import { checkEnding } from "../../../support/outputs.ts";
import { forceOption } from "../options.ts";
import { print } from "../standard-output.ts";
import { harmless, say } from "../terminal.ts";
import { openProjects } from "../with-project.ts";
import { table } from "./models.ts";

interface Changes extends Pick<ProjectSettings, "model" | "instructions"> {
  name?: string;
  formality?: ProjectSettings["formality"] | "none";
  attach?: string[];
  detach?: string[];
}

const archives = () => import("../../../resources/store/project-archive.ts");

function contentsOf({ documents, pairs }: ProjectSummary): string {
  const [terms, units] = (["terms", "units"] as const).map((kind) => sum(pairs.map((pair) => pair[kind])));
  return [counted(documents, "document"), counted(terms, "term"), counted(units, "unit")].join(", ");
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const summaries = (await openProjects()).all().map((project) => project.summary());
  const nameOf = (id: string): string => summaries.find((other) => other.id === id)?.name ?? id;
  const rows = summaries.map((each) =>
    [each.name, contentsOf(each), each.model ?? "", each.formality ?? "", each.reads.map(nameOf).join(", ")].map(
      harmless,
    ),
  );
  print(
    json ? JSON.stringify(summaries, null, 2) : table([["NAME", "HOLDS", "ENGINE", "FORMALITY", "READS"], ...rows]),
  );
}

/** An empty value clears a setting. */
function changed(projects: Projects, settings: ProjectSettings, changes: Changes): ProjectSettings {
  const { name = settings.name, model = settings.model, formality = settings.formality } = changes;
  const [attached, detached] = [changes.attach, changes.detach].map((names = []) =>
    names.map((each) => projects.get(each).id),
  );
  const isPath = changes.model && /[/\\]|\.gguf$/.test(changes.model) && existsSync(changes.model);
  return {
    name,
    model: model && isPath ? resolve(model) : model || undefined,
    formality: formality === "none" ? undefined : formality,
    instructions: (changes.instructions ?? settings.instructions) || undefined,
    reads: [...settings.reads, ...attached].filter((id) => !detached.includes(id)),
  };
}

async function create(name: string, changes: Changes): Promise<void> {
  const projects = await openProjects();
  await projects.configure(projects.unlisted(), changed(projects, { name, reads: [] }, changes));
  say(`Created the project "${name}".`);
}

async function set(name: string, changes: Changes): Promise<void> {
  const projects = await openProjects();
  const project = projects.get(name);
  await projects.configure(project, changed(projects, project.settings, changes));
}

async function exportProject(name: string, { output, force }: { output: string; force?: boolean }): Promise<void> {
  const project = (await openProjects()).get(name);
  checkEnding(output, ["zip"]);
  const originals = project.documents.recents().flatMap(({ id }) => project.documents.find(id)?.path ?? []);
  await checkOutputs([output], originals, !!force);
  const { bytes, missing } = (await archives()).packProject(project);
  await writeOutput(output, bytes, { isPrivate: true });
  say(`Wrote ${output}: ${contentsOf(project.summary())}`);
  for (const document of missing) say(`${document} was not found as it was, so only the work on it is in the file.`);
}

async function importProject(file: string, { name }: { name?: string }): Promise<void> {
  const [projects, { unpackProject }] = await Promise.all([openProjects(), archives()]);
  if (name && projects.find(name)) throw new Failure("projectExists", { name });
  const { project, dropped } = await reading(file, (bytes) => unpackProject(projects, bytes, name));
  say(`Imported the project "${project.settings.name}": ${contentsOf(project.summary())}`);
  if (dropped) say(`Its engine, ${dropped}, was not taken over. To use it: interline project set NAME --model …`);
}

async function erase(name: string, { force }: { force?: boolean }): Promise<void> {
  const projects = await openProjects();
  const project = projects.get(name);
  const contents = contentsOf(project.summary());
  if (!force) throw new Failure("eraseNeedsForce", { name, contents });
  await projects.erase(project);
  say(`Erased the project "${name}": ${contents}`);
}

function withSettings(command: Command): Command {
  return command
    .argument("<name>")
    .option("--model <name|folder|url>", 'its engine, or "" for the usual one')
    .addOption(
      new Option("--formality <register>", "how its texts address the reader").choices(["formal", "informal", "none"]),
    )
    .option("--instructions <text>", "what a language model is told about its texts")
    .option("--attach <projects...>", "let it read these projects' glossaries and memories");
}

export function addProject(program: Command): void {
  const project = program
    .command("project")
    .alias("projects")
    .description("keep each client's documents, glossary and memory apart");
  project
    .command("list", { isDefault: true })
    .description("list the projects")
    .option("--json", "print JSON")
    .action(list);
  withSettings(project.command("create").alias("add")).description("make a project").action(create);
  withSettings(project.command("set"))
    .description("change a project's settings")
    .option("--detach <projects...>", "stop reading these")
    .option("--name <name>", "rename it")
    .action(set);
  project
    .command("export")
    .description("write a project with its documents, work, glossary and memory to one file")
    .argument("<name>")
    .requiredOption("-o, --output <file.zip>")
    .addOption(forceOption())
    .action(exportProject);
  project
    .command("import")
    .description("make a project of an exported one")
    .argument("<file.zip>")
    .option("--name <name>", "its name here (default: the one that it had)")
    .action(importProject);
  project
    .command("erase")
    .alias("remove")
    .description("delete a project with all that it holds; the originals stay")
    .argument("<name>")
    .option("--force", "do it")
    .action(erase);
}
