import { readdirSync } from "node:fs";
import { Flow } from "../../../main/formats/pdf/arrange/flow.ts";
import { isMarker } from "../../../main/formats/pdf/arrange/markers.ts";
import { arrangePage } from "../../../main/formats/pdf/arrange/page.ts";
import { passageOf } from "../../../main/formats/pdf/arrange/passage.ts";
import { type Block, type Run, textOf } from "../../../main/formats/pdf/page.ts";
import { splitSentences } from "../../../main/language/sentences.ts";
import { splitWhere, sum } from "../../../main/support/lists.ts";
import { type Language, parseLanguage } from "../../../shared/languages.ts";
import { data, printHead, printRow } from "../setup.ts";
import { type TaggedPage, taggedPagesOf } from "./tagged-pages.ts";

/** A paragraph's text, with the run behind each character. */
interface Text {
  text: string;
  runs: Run[];
  block?: Block;
}

export type Arranger = (page: TaggedPage, runs: Run[], language: Language) => Text[];

const ours: Arranger = ({ box, findings }, runs, language) => {
  const flow = new Flow();
  const chains = [...flow.add(arrangePage(1, box, { ...findings, runs }, false, language)), ...flow.close()];
  return chains.map((chain) => {
    const { text, origins } = passageOf(chain, () => true);
    return { text, runs: origins.map(({ run }) => run), block: chain[0] };
  });
};

/** Runs are told apart by their first glyph, which arranging leaves alone. */
const idOf = (run: Run): number => run.glyphs?.[0] ?? -1;

function trueParagraphs({ findings }: TaggedPage): (Text & { element: number })[] {
  const tagged = Map.groupBy(findings.runs, ({ element }) => element ?? -1);
  tagged.delete(-1);
  return [...tagged]
    .sort(([a], [b]) => a - b)
    .map(([element, all]) => {
      const [first] = splitWhere(all, ({ spaced }) => spaced);
      const own = isMarker(first) ? all.slice(first.length) : all;
      const runs = own.flatMap((run, index) => Array(run.text.length + Number(run.spaced && index > 0)).fill(run));
      return { text: textOf(own), runs, element };
    });
}

/** For each of the words, the one before it in its segment; nothing where a segment starts. */
function predecessors(texts: Text[], words: Set<number>, language: Language): Map<number, number | undefined> {
  const links = texts.flatMap(({ text, runs }) =>
    splitSentences(text, language).flatMap(({ start, end }) => {
      const ids = [...new Set(runs.slice(start, end).map(idOf))].filter((id) => words.has(id));
      return ids.map((id, index) => [id, ids[index - 1]] as const);
    }),
  );
  return new Map(links);
}

/** Whether a tab, a tick box or a blank lies between two words. Tags call that one paragraph, though it must be cut. */
function isTabbed(runs: Run[], before: number, word: number): boolean {
  const [from, to] = [before, word].map((id) => runs.findIndex((run) => idOf(run) === id));
  return runs.slice(from + 1, to + 1).some((run, index) => {
    const { right, baseline } = runs[from + index];
    const isTab = Math.abs(run.baseline - baseline) < 1 && run.left - right > 1.2 * run.style.size;
    return isTab || !!run.object || run.fixed === "symbol" || /^[_…]/.test(run.text);
  });
}

const COLUMNS = ["found", "invented", "missed", "atTabs", "paragraphs", "inOrder", "rightRole"] as const;
type Counts = Record<(typeof COLUMNS)[number], number>;

export function countPage(
  page: TaggedPage,
  language: Language,
  arrange = ours,
  tell = (_: string): void => {},
): Counts {
  const truth = trueParagraphs(page);
  const isWord = ({ text, fixed }: Run): boolean => !fixed && /[\p{L}\p{N}]/u.test(text);
  const words = new Set(truth.flatMap(({ runs }) => runs.filter(isWord).map(idOf)));
  const withheld = page.findings.runs.map(({ element: _, ...run }) => ({ ...run }));
  const found = arrange(page, withheld, language);
  const given = predecessors(found, words, language);
  const counts = { found: 0, invented: 0, missed: 0, atTabs: 0, paragraphs: 0, inOrder: 0, rightRole: 0 };
  for (const [word, before] of predecessors(truth, words, language)) {
    if (!given.has(word)) continue;
    const isRight = given.get(word) === before;
    if (before === undefined) counts[isRight ? "found" : "missed"]++;
    else if (!isRight) counts.invented++;
    if (before !== undefined && !isRight && isTabbed(withheld, before, word)) counts.atTabs++;
    const at = isRight ? -1 : withheld.findIndex((run) => idOf(run) === word);
    if (at >= 0)
      tell(
        `${before === undefined ? "missed  " : "invented"} ${textOf(withheld.slice(Math.max(0, at - 7), at))} ‖ ${textOf(withheld.slice(at, at + 6))}`,
      );
  }
  const places = new Map(found.flatMap(({ runs }, place) => runs.map((run) => [idOf(run), place] as const)));
  let previous = -1;
  for (const { runs, element } of truth) {
    const place = places.get(runs.filter(isWord).map(idOf)[0]);
    if (place === undefined) continue;
    const role = found[place].block?.structure?.role ?? "text";
    counts.paragraphs++;
    counts.inOrder += Number(place >= previous);
    counts.rightRole += Number(
      page.roles.get(element) ===
        (["heading", "item"].includes(role) ? role : found[place].block?.structure?.cell ? "cell" : "text"),
    );
    previous = place;
  }
  return counts;
}

export function printScores(name: string, pages: Counts[]): void {
  const [found, invented, missed, atTabs, paragraphs, inOrder, rightRole] = COLUMNS.map((column) =>
    sum(pages.map((counts) => counts[column])),
  );
  const f1 = (errors: number): number => (2 * found) / (2 * found + errors);
  const shares = [f1(invented + missed), f1(invented + missed - atTabs), inOrder / paragraphs, rightRole / paragraphs];
  printRow(name, found + missed, missed, invented, ...shares.map((share) => share.toFixed(3)));
}

/** Scores the arrangement of the tagged samples, with their tags withheld. Nothing is fitted on them. */
export async function scoreStructure(): Promise<void> {
  printHead("Document", "Segments", "Boundaries missed", "Invented", "F1", "F1, tabs aside", "In order", "Right role");
  const all: Counts[] = [];
  for (const folder of ["office", "samples", "faults"]) {
    for (const name of readdirSync(data(folder)).filter((file) => file.endsWith(".pdf"))) {
      const language = parseLanguage(/^(..)_/.exec(name)?.[1] ?? "de");
      const tell = process.env.INTERLINE_DEBUG ? console.error : undefined;
      const pages = (await taggedPagesOf(data(folder, name))).map((page) => countPage(page, language, ours, tell));
      if (pages.some(({ paragraphs }) => paragraphs > 0)) printScores(name, pages);
      all.push(...pages);
    }
  }
  printScores("All", all);
}
