import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { builtFile } from "../../main/support/folders.ts";

/** The folder with the test documents (`data`) and the baseline (`peers`). */
const SHARED = resolve(process.env.INTERLINE_BENCHMARK_DATA ?? "../shared");
/** In a folder that is named, the published protocols redo only what has changed. */
export const WORK = resolve(
  process.env.INTERLINE_BENCHMARK_WORK ?? mkdtempSync(join(tmpdir(), "interline-benchmark-")),
);
mkdirSync(WORK, { recursive: true });

export const data = (...path: string[]): string => join(SHARED, "data", ...path);
export const work = (name: string): string => join(WORK, name);
export const interline = (...args: string[]): string[] => [process.execPath, builtFile("interline.js"), ...args];
export const peer = (...args: string[]): string[] => ["bash", join(SHARED, "peers", "peer"), ...args];

export function run([program, ...args]: string[], input?: Buffer): Buffer {
  return execFileSync(program, args, { input, maxBuffer: 2 ** 30, stdio: ["pipe", "pipe", "ignore"] });
}

/** Some pages of a PDF, as a scan, or as they are at 0 dpi. */
export function excerpt(input: string, dpi: number, first: number, last: number): string {
  const path = work(`${dpi}-${first}-${last}-${basename(input)}`);
  run(peer("scan", input, path, ...[dpi, first, last].map(String)));
  return path;
}

export interface Measured {
  seconds: number;
  /** Of the largest process. */
  megabytes: number;
  stdout: Buffer;
}

export function measure(command: string[], input?: Buffer): Measured {
  const stdout = run(["/usr/bin/time", "-f", "%e %M", "-o", work("time"), ...command], input);
  const [seconds, kilobytes] = readFileSync(work("time"), "utf8").trim().split(" ").map(Number);
  return { seconds, megabytes: Math.round(kilobytes / 1024), stdout };
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHead(...cells: string[]): void {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}
