import type { PREPARATION_REQUESTS } from "../../../shared/project-api.ts";
import type { ReviewApi } from "../../../shared/review-api.ts";
import type { Engines } from "../../engines/registry.ts";
import type { Aids, loadAids } from "../../resources/aids.ts";
import type { Sessions } from "./sessions.ts";

/** Terms are looked for in this many pages, and in fewer where those must be read from pixels first. */
const PAGES_FOR_TERMS = { text: 60, scanned: 6 };

const READING = { read: "auto", device: "auto" } as const;
const unheard = (): void => undefined;

/** The part of the review API that comes before the work: aligning, counting and finding terms. */
export function preparationApi(
  sessions: () => Sessions,
  engines: Engines,
): Pick<ReviewApi, keyof typeof PREPARATION_REQUESTS> {
  return {
    align: async (request) => (await import("../align/align.ts")).align({ ...request, ...READING }, engines, unheard),
    async tmxOf({ units, ...pair }) {
      const { writeTmx } = await import("../../resources/exchange/tmx.ts");
      return Buffer.from(writeTmx(units, pair));
    },

    async analyse({ project, files, document, ...rest }) {
      const { projects } = sessions();
      const open = document === undefined ? undefined : sessions().session(document);
      const { from, read = READING.read } = open?.options ?? {};
      const own = open && { files: [open.document.path], password: open.document.password, from, read };
      const aidsFor: typeof loadAids = async (_, pair): Promise<Aids> => projects.library(projects.get(project), pair);
      sessions().followLibraries();
      const [{ analyse }, { analysisCsv, analysisJson }] = await Promise.all([
        import("../analyse/analyse.ts"),
        import("../analyse/analysis-file.ts"),
      ]);
      const analysis = await analyse({ ...READING, ...rest, files, ...own }, engines, unheard, aidsFor);
      return { ...analysis, csv: analysisCsv(analysis), json: analysisJson(analysis) };
    },

    async recurringTerms({ document }) {
      const session = sessions().session(document);
      const { content, pages, pair, aids } = (await session.revision).translation;
      const [{ sentencesOf }, { recurringTerms }] = await Promise.all([
        import("../../pipeline/read-sentences.ts"),
        import("../analyse/recurring-terms.ts"),
      ]);
      const { scanned } = await content.load(pages[0], false);
      const most = scanned ? PAGES_FOR_TERMS.scanned : PAGES_FOR_TERMS.text;
      const wanted = pages.filter((page, index) => index < most || session.pages.has(page));
      const { sentences } = await sentencesOf(
        { language: pair.from, content, pages: wanted },
        { before: () => session.scheduler.lull() },
      );
      const texts = sentences.filter(({ role }) => role !== "furniture").map(({ text }) => text);
      return recurringTerms(texts, pair, { glossary: aids().glossary, device: session.options.device, engines });
    },
  };
}
