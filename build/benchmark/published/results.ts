import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bleuOf, type Counts } from "../../../main/jobs/report/metrics.ts";
import { work } from "../setup.ts";
import { interval } from "./statistics.ts";

export interface Table {
  /** Names its place in the page of results. */
  name: string;
  head: string[];
  rows: (string | number)[][];
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
export const signed = (value: number): string => `${value < -0.05 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

export const BLEU_HEAD = ["End to end", "Transcript", "Cascade", "Lead over the cascade (95%)"];

/** Each system's BLEU, and the first one's lead over the last with its paired interval, bold where that excludes 0. */
export function bleuCells(systems: Counts[][]): string[] {
  const leadOn = (indexes: number[]): number => {
    const [ours, , theirs] = systems.map((counts) => indexes.map((at) => counts[at]));
    return bleuOf(ours) - bleuOf(theirs);
  };
  const [low, high] = interval(systems[0].length, leadOn);
  const lead = signed(leadOn([...systems[0].keys()]));
  return [
    ...systems.map((counts) => bleuOf(counts).toFixed(1)),
    `${low > 0 || high < 0 ? `**${lead}**` : lead} (${signed(low)} to ${signed(high)})`,
  ];
}

const fileName = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]+/g, "-");

/** Files of parallel lines, as `comet-score` reads them, and folders of images, as `pytorch-fid` does. */
export function keepOutputs(condition: string, name: string, texts: string[], images: Uint8Array[] = []): void {
  const path = join(work("outputs"), fileName(condition), fileName(name));
  mkdirSync(images.length > 0 ? path : join(path, ".."), { recursive: true });
  writeFileSync(`${path}.txt`, texts.map((text) => `${oneLine(text)}\n`).join(""));
  for (const [at, png] of images.entries()) writeFileSync(join(path, `${String(at + 1).padStart(4, "0")}.png`), png);
}
