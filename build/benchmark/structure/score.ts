import { readdirSync } from "node:fs";
import { Flow } from "../../../main/formats/pdf/arrange/flow.ts";
import { isMarker, isTickBox } from "../../../main/formats/pdf/arrange/markers.ts";
import { arrangePage } from "../../../main/formats/pdf/arrange/page.ts";
import { passageOf } from "../../../main/formats/pdf/arrange/passage.ts";
import { type Block, boxOfRun, type Run, textOf } from "../../../main/formats/pdf/page.ts";
import { splitSentences } from "../../../main/language/sentences.ts";
import { splitWhere, sum } from "../../../main/support/lists.ts";
import { union, widthOf } from "../../../shared/geometry.ts";
import { type Language, parseLanguage } from "../../../shared/languages.ts";
import { data, printHead, printRow } from "../setup.ts";
import { type TaggedPage, type Truth, taggedPagesOf } from "./tagged-pages.ts";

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

/** Tags give no order to the words of a line, and some programs draw them from right to left. */
function inLineOrder(runs: Run[]): Run[] {
  const lines = splitWhere(runs, (run, [first]) => Math.abs(run.baseline - first.baseline) > 0.6 * run.style.size);
  return lines.flatMap((line) => line.sort((a, b) => a.left - b.left));
}

function trueParagraphs({ findings }: TaggedPage): (Text & { element: number })[] {
  const tagged = Map.groupBy(findings.runs, ({ element }) => element ?? -1);
  tagged.delete(-1);
  return [...tagged]
    .sort(([a], [b]) => a - b)
    .map(([element, drawn]) => {
      const all = inLineOrder(drawn);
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

/**
 * Whether the writer parted two words of one tagged paragraph by hand: with a tab, a tick box, a line to write on after a
 * label, or a new line that begins with a capital or a figure although that would have fitted on the line before. The
 * tags do not tell whether a segment ends there. This looks at the page alone, and not at how it was arranged.
 */
function isPartedByHand(paragraph: Run[], before: number, word: number): boolean {
  const runs = [...new Set(paragraph)];
  const [from, to] = [before, word].map((id) => runs.findIndex((run) => idOf(run) === id));
  const widthOfLine = ({ baseline, style }: Run): number =>
    widthOf(union(runs.filter((run) => Math.abs(run.baseline - baseline) < 0.5 * style.size).map(boxOfRun)));
  const next = runs[to];
  return runs.slice(from + 1, to + 1).some((run, index) => {
    const previous = runs[from + index];
    const { size } = run.style;
    if (isTickBox(run) || (previous.text === ":" && /^[_…]/.test(run.text))) return true;
    if (Math.abs(run.baseline - previous.baseline) < 0.5 * size) return run.left - previous.right > 1.2 * size;
    const wouldFit = widthOfLine(previous) + size + widthOf(next) < Math.max(...runs.map(widthOfLine));
    return wouldFit && /^[\p{Lu}\d]/u.test(next.text);
  });
}

/** In the terms of tags, which know no labels, captions or notes. */
function roleOf(block: Block | undefined): Truth["role"] {
  const { role, cell } = block?.structure ?? {};
  return role === "heading" || role === "item" || role === "cell" ? role : cell ? "cell" : "text";
}

const COLUMNS = ["found", "invented", "missed", "byHand", "paragraphs", "inOrder", "rightRole"] as const;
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
  const counts = { found: 0, invented: 0, missed: 0, byHand: 0, paragraphs: 0, inOrder: 0, rightRole: 0 };
  for (const [word, before] of predecessors(truth, words, language)) {
    if (!given.has(word)) continue;
    const isRight = given.get(word) === before;
    if (before === undefined) counts[isRight ? "found" : "missed"]++;
    else if (!isRight) counts.invented++;
    const paragraph = isRight ? undefined : truth.find(({ runs }) => runs.some((run) => idOf(run) === word));
    const isByHand = paragraph && before !== undefined && isPartedByHand(paragraph.runs, before, word);
    if (isByHand) counts.byHand++;
    const at = isRight ? -1 : withheld.findIndex((run) => idOf(run) === word);
    if (at >= 0)
      tell(
        `${before === undefined ? "missed  " : isByHand ? "by hand " : "invented"} ${textOf(withheld.slice(Math.max(0, at - 7), at))} ‖ ${textOf(withheld.slice(at, at + 6))}`,
      );
  }
  const places = new Map(found.flatMap(({ runs }, place) => runs.map((run) => [idOf(run), place] as const)));
  let previous = -1;
  for (const { runs, element } of truth) {
    const place = places.get(runs.filter(isWord).map(idOf)[0]);
    if (place === undefined) continue;
    counts.paragraphs++;
    counts.inOrder += Number(place >= previous);
    const role = roleOf(found[place].block);
    const tagged = page.truths.get(element)?.role;
    counts.rightRole += Number(role === tagged);
    if (role !== tagged) tell(`${role}, not ${tagged}: ${found[place].text.slice(0, 60)}`);
    previous = place;
  }
  return counts;
}

export function printScores(name: string, pages: Counts[]): void {
  const [found, invented, missed, byHand, paragraphs, inOrder, rightRole] = COLUMNS.map((column) =>
    sum(pages.map((counts) => counts[column])),
  );
  const f1 = (errors: number): number => (2 * found) / (2 * found + errors);
  const shares = [f1(invented + missed), f1(invented + missed - byHand), inOrder / paragraphs, rightRole / paragraphs];
  printRow(name, found + missed, missed, invented, byHand, ...shares.map((share) => share.toFixed(3)));
}

/** Scores the arrangement of the tagged samples, with their tags withheld. Nothing is fitted on them. */
export async function scoreStructure(): Promise<void> {
  printHead(
    "Document",
    "Segments",
    "Boundaries missed",
    "Invented",
    "Of those, parted by hand",
    "F1",
    "F1, without those",
    "In order",
    "Right role",
  );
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
