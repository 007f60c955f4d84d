import type { ImportFormat } from "../../../shared/exchange.ts";
import { Glossary } from "../../../shared/glossary.ts";
import { plainText } from "../../../shared/markup.ts";
import type { TagPair, Term } from "../../../shared/resources.ts";
import { ownEntries } from "../../../shared/review.ts";
import type { Change, Imported, ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import { pageOfBlock } from "../../../shared/segment.ts";
import { counted } from "../../../shared/wording.ts";
import type { Patch } from "../../../shared/work.ts";
import type { Workshops } from "../../engines/neural/workers/workshops.ts";
import { unreadable } from "../../support/files.ts";
import { once } from "../../support/lists.ts";
import * as actions from "./actions.ts";
import { exportAs, makeReport } from "./exports.ts";
import { importBitext } from "./imports.ts";
import { marksOf } from "./marks.ts";
import { modelApi } from "./model-api.ts";
import { merge, split } from "./recut.ts";
import type { Piece, Revision } from "./revision.ts";
import type { Run } from "./run.ts";
import { Sessions } from "./sessions.ts";
import { tagged } from "./wording.ts";

const LISTED_TERMS = 200;

const spelling = () => import("../../language/spelling/index.ts");

const tagsOf = async (run: Run): Promise<TagPair> => (await run.revision).tags;

/** Adds terms, and finds the machine's drafts that do not use them. */
async function addTerms(run: Run, terms: Term[]): Promise<string[]> {
  (await run.revision).library.addTerms(terms);
  await run.followLibrary();
  await run.restore();
  const glossary = new Glossary(terms, await tagsOf(run));
  return [...run.pages.values()]
    .flatMap(ownEntries)
    .filter(
      ({ status, source, target }) =>
        status === "draft" && glossary.missing(plainText(source), plainText(target)).length > 0,
    )
    .map(({ id }) => id);
}

async function importFile(run: Run, format: ImportFormat, bytes: Buffer, exported: number): Promise<Imported> {
  const nothing = { undo: [], pages: [], stale: [] };
  if (format === "xliff") {
    const { patch, notices } = await importBitext(
      run,
      (await import("../../resources/exchange/xliff.ts")).readXliff(bytes),
      exported,
    );
    return { ...nothing, ...(await run.commit(patch)), notices };
  }
  if (format === "glossary") {
    const { glossaryNotice, readGlossary } = await import("../../resources/exchange/glossary.ts");
    const read = await readGlossary(bytes, await tagsOf(run));
    return {
      ...nothing,
      stale: await addTerms(run, read.terms),
      notices: [glossaryNotice("Glossary", read)],
    };
  }
  const units = (await import("../../resources/exchange/tmx.ts")).readTmx(bytes, await tagsOf(run));
  (await run.revision).library.addUnits(units);
  await run.followLibrary();
  return { ...nothing, notices: [`${counted(units.length, "unit")} added to the memory.`] };
}

/** The review API, carried out on the store in `folder`. */
export function reviewEngine(tell: (event: ReviewEvent) => void, workshops: Workshops, folder: string): ReviewApi {
  // Opened on first use, so that a failure reaches a caller.
  const sessions = once(() => new Sessions(tell, workshops, folder));
  const runOf = (document: string): Run => sessions().run(document);
  const change = async (
    document: string,
    pages: number[],
    patchFor: (revision: Revision) => Patch | Promise<Patch>,
  ): Promise<Change> => {
    const run = runOf(document);
    return run.commit(await patchFor(await run.on(...pages)));
  };
  const pieceAt = async (at: { document: string; segment: string }): Promise<[Piece, Revision]> => {
    const revision = await runOf(at.document).on(pageOfBlock(at.segment));
    return [actions.finder(revision)(at.segment), revision];
  };
  const changeOne = (
    at: { document: string; segment: string },
    patchFor: (piece: Piece, revision: Revision) => Patch | Promise<Patch>,
  ) =>
    change(at.document, [pageOfBlock(at.segment)], (revision) =>
      patchFor(actions.finder(revision)(at.segment), revision),
    );

  return {
    ...modelApi(tell),
    async overview() {
      const { documents } = sessions();
      return { recents: documents.recents(), preferences: documents.preferences() };
    },
    prefer: async (preferences) => sessions().documents.prefer(preferences),
    open: (parameters) => sessions().open(parameters),
    close: async ({ document }) => sessions().close(document),
    forget: async ({ document }) => sessions().forget(document),
    configure: async ({ document, settings }) => sessions().configure(document, settings),
    async visit({ document, place }) {
      const run = runOf(document);
      if (place.page > run.document.file.pages.length) return;
      sessions().note(document, { place });
      run.scheduler.focus(place.page);
    },
    async run({ document, running }) {
      await runOf(document).revision;
      runOf(document).scheduler.run(running);
    },
    async proof({ document, page, side }) {
      const run = runOf(document);
      if (side === "target" && page === run.scheduler.focused) run.scheduler.giveWay();
      return side === "source"
        ? run.proofs.source(page)
        : run.proofs.target(await run.galley(page), (await run.workshop).erase);
    },
    marks: async ({ document, page }) => marksOf(await runOf(document).revision, await runOf(document).galley(page)),

    edit: ({ document, edits }) =>
      change(
        document,
        edits.map(({ segment }) => pageOfBlock(segment)),
        (revision) => {
          const find = actions.finder(revision);
          return edits.map(({ segment, target }) => actions.worked(find(segment), { target, status: "edited" }));
        },
      ),
    confirm: ({ target, ...at }) => changeOne(at, (piece) => [actions.worked(piece, { target, status: "confirmed" })]),
    keep: ({ kept, ...at }) => changeOne(at, (piece) => actions.keep(piece, kept)),
    comment: ({ comment, ...at }) =>
      changeOne(at, (piece) => [actions.worked(piece, { comment: comment || undefined })]),
    transcribe: ({ transcript, ...at }) => changeOne(at, (piece) => actions.transcribe(piece, transcript)),
    revert: (at) => changeOne(at, (piece, revision) => actions.revert(revision, piece)),
    retranslate: ({ document, segments }) =>
      change(document, segments.map(pageOfBlock), (revision) => actions.retranslate(revision, segments)),
    split: ({ at: place, ...at }) => changeOne(at, (piece, revision) => split(revision, piece, place)),
    merge: ({ document, segment, next }) =>
      change(document, [segment, next].map(pageOfBlock), (revision) =>
        merge(revision, actions.finder(revision)(segment), actions.finder(revision)(next)),
      ),
    resize: ({ document, block, box }) =>
      change(document, [pageOfBlock(block)], (revision) => actions.resize(revision, block, box)),
    markRegion: ({ document, page, box }) => change(document, [page], () => actions.markRegion(page, box)),
    approve: ({ document, page, approved }) =>
      change(document, [page], (revision) => actions.approve(revision, page, approved)),
    apply: ({ document, patch }) => change(document, [], () => patch),

    async alternatives(at) {
      const [piece, revision] = await pieceAt(at);
      return actions.alternativesTo(revision, piece);
    },
    async suggest(at) {
      const [{ source, target, tagging }, { library }] = await pieceAt(at);
      const text = plainText(source, tagging.labels);
      const matches = library.memory
        .matches(text)
        .map((match) => ({ ...match, markup: tagged(tagging, source, match.target, target).target }));
      return { matches, terms: [...new Set(library.glossary.find(text).flatMap(({ terms }) => terms))] };
    },
    concordance: async ({ document, query }) => (await runOf(document).revision).library.memory.concordance(query),
    spell: async ({ document, words }) => (await spelling()).misspelt(words, (await tagsOf(runOf(document))).to),
    respell: async ({ document, word }) => (await spelling()).suggestions(word, (await tagsOf(runOf(document))).to),
    async terms({ document, query }) {
      const { library } = await runOf(document).revision;
      const terms = library.terms();
      const found = terms.filter(({ source, target }) =>
        `${source}\n${target}`.toLowerCase().includes(query.toLowerCase()),
      );
      return { terms: found.slice(0, LISTED_TERMS), total: terms.length, units: library.size };
    },
    addTerm: async ({ document, term }) => ({ stale: await addTerms(runOf(document), [term]) }),
    async removeTerm({ document, term }) {
      (await runOf(document).revision).library.removeTerm(term);
      await runOf(document).followLibrary();
    },

    report: ({ document, reference }) => makeReport(runOf(document), reference),
    async export({ document, format, bilingual }) {
      const exported = await exportAs(runOf(document), format, bilingual);
      if (format === "xliff") sessions().note(document, { exported: Date.now() });
      return { ...exported, original: runOf(document).document.path };
    },
    import: ({ document, format, file }) =>
      importFile(runOf(document), format, Buffer.from(file.bytes), sessions().record(document).exported).catch(
        (error) => Promise.reject(unreadable(file.name, error)),
      ),
  };
}
