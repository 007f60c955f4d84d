import type { Command } from "commander";
import { Failure } from "../../../../shared/errors.ts";
import { DEFAULT_PROJECT, type LibraryChange } from "../../../../shared/projects.ts";
import { isUntranslatable, type TagPair, type Term, type Unit } from "../../../../shared/resources.ts";
import { counted } from "../../../../shared/wording.ts";
import type { Table } from "../../../resources/store/changes.ts";
import type { Entries } from "../../../resources/store/entries.ts";
import type { Project } from "../../../resources/store/project.ts";
import { checkOutputs, endingOf, reading, writeOutput } from "../../../support/files.ts";
import { checkEnding } from "../../../support/outputs.ts";
import { forceOption } from "../options.ts";
import { print } from "../standard-output.ts";
import { harmless, say } from "../terminal.ts";
import { inProject, openProjects } from "../with-project.ts";

interface Place extends Partial<TagPair> {
  project: string;
}

const KINDS = {
  terms: { command: "glossary", noun: "term", formats: ["csv", "tbx"] },
  units: { command: "memory", noun: "unit", formats: ["tmx"] },
} as const;

const files = () => import("../../../jobs/projects/library-files.ts");
const line = (...cells: (string | undefined)[]): string =>
  cells
    .map((cell = "") => harmless(cell))
    .join("\t")
    .trimEnd();

/** The languages may go unsaid where the project has only one pair that fits. */
function onlyPairIn(project: Project, { from, to }: Place): TagPair | undefined {
  if (from && to) return { from, to };
  const fitting = project
    .summary()
    .pairs.filter((pair) => pair.from === (from ?? pair.from) && pair.to === (to ?? pair.to));
  return fitting.length === 1 ? fitting[0] : undefined;
}

function pairIn(project: Project, place: Place): TagPair {
  const pair = onlyPairIn(project, place);
  if (!pair) throw new Failure("pairNeeded");
  return pair;
}

/** A memory names its own languages. */
async function pairOfMemory(file: string, place: Place): Promise<TagPair> {
  const { tmxPair } = await import("../../../resources/exchange/tmx.ts");
  return reading(file, async (bytes) => tmxPair(bytes, place));
}

function checked<Item extends Unit>({ source, target, ...rest }: Item): Term {
  if (!source.trim() || !target.trim()) throw new Failure("emptyEntry");
  return { ...rest, source: source.trim(), target: target.trim() };
}

function entryFor(entries: Entries<Term>, source: string, target?: string): Term {
  const all = entries.withSource(source);
  const found = all.filter((entry) => entry.target === (target ?? entry.target));
  const targets = all.map((entry) => entry.target).join("; ");
  if (all.length === 0) throw new Failure("noSuchEntry", { source });
  if (found.length === 0) throw new Failure("entryHasOtherTarget", { source, targets });
  if (found.length > 1) throw new Failure("entryAmbiguous", { source, targets });
  return found[0];
}

function describe({ of, file, count, added, removed }: LibraryChange): string {
  const spelled = (entry?: Unit): string => `${entry?.source} → ${entry?.target}`;
  if (file !== undefined) return `imported ${counted(count, KINDS[of].noun)} from ${file}`;
  if (added && removed) return `changed ${spelled(removed)} to ${spelled(added)}`;
  return added ? `added ${spelled(added)}${count > 1 ? ` and ${count - 1} more` : ""}` : `deleted ${spelled(removed)}`;
}

function addCommands(program: Command, table: Table): void {
  const { command, noun, formats } = KINDS[table];
  const parent = program.command(command).description(`search, change, import and export a project's ${command}`);
  const onProject = (usage: string, description: string): Command =>
    parent.command(usage).description(description).option("--project <name>", "the project", DEFAULT_PROJECT);
  const onPair = (usage: string, description: string): Command =>
    onProject(usage, description)
      .option("--from <language>", "the source language (default: the project's only one)")
      .option("--to <language>", "the target language (likewise)");
  const projectOf = async ({ project }: Place): Promise<Project> => (await openProjects()).get(project);
  const entriesAt = async (place: Place, project?: Project): Promise<Entries<Term>> => {
    const found = project ?? (await projectOf(place));
    return (await files()).entriesOf(found, table, pairIn(found, place));
  };
  const changesOf = (project: Project): LibraryChange[] => project.changes.list().filter(({ of }) => of === table);
  const done = (text: string, change: number): void =>
    say(`${text} This is change ${change}, which \`${command} undo\` takes back.`);
  const withTermOptions = (own: Command): Command =>
    table === "terms" ? own.option("--note <text>").option("--forbidden", "this translation must not be used") : own;

  onPair("search [words...]", `print the ${noun}s that hold all these words, or every one`)
    .alias("list")
    .option("--json", "print JSON")
    .action(async (words: string[], options: Place & { json?: boolean }) => {
      const { items } = (await entriesAt(options)).search(words.join(" "));
      const kindOf = (term: Term) =>
        term.forbidden ? "forbidden" : isUntranslatable(term) && table === "terms" ? "do not translate" : "";
      if (options.json) print(JSON.stringify(items, null, 2));
      else if (items.length > 0)
        print(items.map((item) => line(item.source, item.target, kindOf(item), item.note)).join("\n"));
      say(`${counted(items.length, noun)} found.`);
    });

  const adding = table === "terms" ? "add <source> [target]" : "add <source> <target>";
  withTermOptions(
    onPair(adding, table === "terms" ? "add a term; without a target it stays untranslated" : "add a unit"),
  ).action(async (source: string, target: string | undefined, { note, forbidden, ...place }: Place & Partial<Term>) => {
    const entry = checked({ source, target: target ?? source, note, forbidden });
    done("Added.", await inProject(place.project, async (project) => (await entriesAt(place, project)).add([entry])));
  });

  const editing = onPair("edit <source> [target]", `change a ${noun}`)
    .option("--source <text>", "the new source")
    .option("--target <text>", "the new translation");
  if (table === "terms") withTermOptions(editing).option("--no-forbidden", "allow it again");
  editing.action(
    async (source: string, target: string | undefined, { project, from, to, ...changes }: Place & Partial<Term>) => {
      const entries = await entriesAt({ project, from, to });
      const entry = entryFor(entries, source, target);
      if (Object.keys(changes).length === 0) throw new Failure("nothingToChange");
      done("Changed.", entries.replace(entry, checked({ ...entry, ...changes })));
    },
  );

  onPair("delete <source> [target]", `delete a ${noun}`)
    .alias("remove")
    .action(async (source: string, target: string | undefined, place: Place) => {
      const entries = await entriesAt(place);
      done("Deleted.", entries.replace(entryFor(entries, source, target)));
    });

  onPair("import <file>", table === "terms" ? "take in CSV, TSV, .xlsx or TBX" : "take in TMX").action(
    async (file: string, place: Place) => {
      const { notice, change } = await inProject(place.project, async (project) => {
        const pair =
          table === "units"
            ? (onlyPairIn(project, place) ?? (await pairOfMemory(file, place)))
            : pairIn(project, place);
        return (await files()).importEntries(project, table, pair, file);
      });
      done(notice, change);
    },
  );

  onPair("export", `write the ${command} to a file`)
    .requiredOption("-o, --output <file>", `as ${formats.map((format) => `.${format}`).join(" or ")}`)
    .addOption(forceOption())
    .action(async ({ output, force, ...place }: Place & { output: string; force?: boolean }) => {
      checkEnding(output, formats);
      await checkOutputs([output], [], !!force);
      const project = await projectOf(place);
      const format = formats.find((each) => each === endingOf(output)) ?? formats[0];
      await writeOutput(output, (await (await files()).exportEntries(project, format, pairIn(project, place))).bytes);
      say(`Wrote ${output}`);
    });

  onProject("history", "list the imports and edits that can be taken back")
    .option("--clear", "make the project's edits and deletions final")
    .action(async (options: Place & { clear?: boolean }) => {
      const project = await projectOf(options);
      if (options.clear) project.changes.forgetEdits();
      for (const change of changesOf(project))
        print(
          line(String(change.id), new Date(change.time).toISOString(), `${change.from}-${change.to}`, describe(change)),
        );
    });

  onProject("undo [change]", "take back the last change, or one from the history").action(
    async (id: string | undefined, place: Place) => {
      const project = await projectOf(place);
      const change = changesOf(project).find((each) => id === undefined || String(each.id) === id);
      if (!change) throw id === undefined ? new Failure("nothingToUndo") : new Failure("noSuchChange", { id });
      project.changes.undo(change.id);
      say(`Took back: ${describe(change)}`);
    },
  );
}

export function addEntries(program: Command): void {
  for (const table of ["terms", "units"] as const) addCommands(program, table);
}
