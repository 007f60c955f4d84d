import { basename } from "node:path";
import { Glossary } from "../../shared/glossary.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import { localeOf } from "../../shared/languages.ts";
import type { TextOptions } from "../../shared/options.ts";
import { reading } from "../support/files.ts";
import type { MemoryIndex } from "./memory/memory-index.ts";

/** What a person has settled, and the model must follow. */
export interface Aids {
  glossary?: Glossary;
  /** How many terms were taken and skipped. */
  notice?: string;
  memory?: Pick<MemoryIndex, "exact" | "matches" | "examples" | "repairs" | "hasStraightQuotes">;
}

/** Both together. Where they differ, `first` wins. */
export function joinAids(first: Aids, second: Aids, pair: LanguagePair): Aids {
  const { glossary, memory } = first;
  return {
    glossary:
      glossary && second.glossary
        ? new Glossary([...glossary.terms, ...second.glossary.terms], { from: pair.from, to: localeOf(pair) })
        : (glossary ?? second.glossary),
    memory: memory
      ? {
          hasStraightQuotes: memory.hasStraightQuotes,
          exact: (source) => memory.exact(source) ?? second.memory?.exact(source),
          matches: (source, most) =>
            [memory, second.memory]
              .flatMap((each) => each?.matches(source, most) ?? [])
              .sort((a, b) => b.likeness - a.likeness)
              .slice(0, most),
          examples: (source) => {
            const own = memory.examples(source);
            const others = second.memory?.examples(source).filter((unit) => !memory.exact(unit.source)) ?? [];
            return [...own, ...others].sort((a, b) => b.likeness - a.likeness);
          },
          repairs: (source, tags) => [...memory.repairs(source, tags), ...(second.memory?.repairs(source, tags) ?? [])],
        }
      : second.memory,
  };
}

/** Reads `--glossary` and `--memory`, which go before those of a `--project`. A text that is in the target language already needs neither. */
export async function loadAids(
  { glossary, memory, project }: Pick<TextOptions, "glossary" | "memory" | "project">,
  pair: LanguagePair,
): Promise<Aids> {
  const aids: Aids = {};
  const tags: { from: string; to: string } = { from: pair.from, to: localeOf(pair) };
  if (pair.from === pair.to) return aids;
  if (glossary !== undefined) {
    const { glossaryNotice, readGlossary } = await import("./exchange/glossary.ts");
    const read = await reading(glossary, (bytes) => readGlossary(bytes, tags));
    aids.glossary = new Glossary(read.terms, tags);
    aids.notice = glossaryNotice(basename(glossary), read);
  }
  if (memory !== undefined) {
    const [{ readTmx }, { MemoryIndex }] = await Promise.all([
      import("./exchange/tmx.ts"),
      import("./memory/memory-index.ts"),
    ]);
    aids.memory = await reading(memory, async (bytes) => new MemoryIndex(readTmx(bytes, tags)));
  }
  if (project === undefined) return aids;
  const projects = (await import("./store/projects.ts")).storedProjects();
  const library = projects.library(projects.get(project), pair);
  library.refresh();
  return { ...joinAids(aids, library, pair), notice: aids.notice };
}

/** A job's options, with the engine, formality and instructions of its `--project` where it names none itself. */
export async function withProject<Options extends TextOptions>(options: Options): Promise<Options> {
  if (options.project === undefined) return options;
  const { storedProjects, withSettingsOf } = await import("./store/projects.ts");
  return withSettingsOf(storedProjects().get(options.project), options);
}

/** Changes whenever a term or a unit of a `--project` does. Nothing where there are none. */
export async function projectStamp({ project }: Pick<TextOptions, "project">): Promise<string | undefined> {
  const projects = project === undefined ? undefined : (await import("./store/projects.ts")).storedProjects();
  return projects?.stamp(projects.get(project ?? "")) || undefined;
}
