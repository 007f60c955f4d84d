import { extname } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { Report, Scores } from "../../../shared/report.ts";

const VERSION = 1;

export function reportFormatOf(path: string | undefined): "html" | "json" | undefined {
  if (path === undefined) return undefined;
  const ending = extname(path).toLowerCase();
  if (ending === ".json") return "json";
  if (ending === ".html" || ending === ".htm") return "html";
  throw new Failure("reportFormat");
}

export const reportJson = (report: Report | Scores): string =>
  `${JSON.stringify({ version: VERSION, ...report }, null, 2)}\n`;
