import { Failure } from "../../../shared/errors.ts";
import type { TagPair } from "../../../shared/resources.ts";
import { ownEntries } from "../../../shared/review.ts";
import type { Change, Edit, Imported, ReviewApi, ReviewEvent, Upload } from "../../../shared/review-api.ts";
import { pageOfBlock } from "../../../shared/segment.ts";
import type { Patch } from "../../../shared/work.ts";
import type { Engines } from "../../engines/registry.ts";
import { DOCUMENT_ENDINGS } from "../../formats/registry.ts";
import { spelledOut } from "../../pipeline/cut.ts";
import type { ResolvedSegment } from "../../pipeline/document-translation.ts";
import { recalled } from "../../segments/recall.ts";
import { Tagging } from "../../segments/tagging.ts";
import { reading } from "../../support/files.ts";
import { once } from "../../support/lists.ts";
import * as actions from "./actions.ts";
import { exportAs } from "./exports.ts";
import { recentsOf } from "./handles.ts";
import { importBitext } from "./imports.ts";
import { modelApi } from "./model-api.ts";
import { newlyFlagged } from "./newly-flagged.ts";
import { preparationApi } from "./preparation-api.ts";
import { projectApi } from "./project-api.ts";
import { merge, split } from "./recut.ts";
import { applyToRepeats, withExceptions } from "./repeats.ts";
import { makeReport } from "./report.ts";
import type { Revision } from "./revision.ts";
import type { Session } from "./session.ts";
import { Sessions } from "./sessions.ts";

const spelling = () => import("../../language/spelling/index.ts");

function printedOf<Printed>({ printed }: { printed?: Printed }): Printed {
  if (!printed) throw new Failure("notPrinted");
  return printed;
}

const tagsOf = async (session: Session): Promise<TagPair> => (await session.revision).translation.tags;

async function importReturned(
  session: Session,
  format: "xliff" | "table",
  file: Upload,
  exported: number,
): Promise<Imported> {
  const read =
    format === "xliff"
      ? (await import("../../resources/exchange/xliff.ts")).readXliff
      : (await import("./returned-table.ts")).readTable;
  return reading(file, async (bytes) => {
    const { patch, notices } = await importBitext(session, read(bytes), exported);
    const entries = [...session.pages.values()].sort((a, b) => a.number - b.number).flatMap(ownEntries);
    const flagged = newlyFlagged(entries, patch, (await session.revision).translation, session.messages);
    return { ...(await session.commit(patch)), notices: [...notices, ...flagged] };
  });
}

/** The review API, carried out on the store in `folder`. */
export function reviewEngine(tell: (event: ReviewEvent) => void, engines: Engines, folder: string): ReviewApi {
  // Opened on first use, so that a failure reaches a caller.
  const sessions = once(() => new Sessions(tell, engines, folder));
  const sessionOf = (document: string): Session => sessions().session(document);
  const projects = projectApi(sessions);
  const change = async (
    document: string,
    pages: number[],
    patchFor: (revision: Revision) => Patch | Promise<Patch>,
  ): Promise<Change> => {
    const session = sessionOf(document);
    return session.commit(await patchFor(await session.on(...pages)));
  };
  const segmentAt = async (at: { document: string; segment: string }): Promise<[ResolvedSegment, Revision]> => {
    const revision = await sessionOf(at.document).on(pageOfBlock(at.segment));
    return [actions.finder(revision)(at.segment), revision];
  };
  const changeOne = (
    at: { document: string; segment: string },
    patchFor: (found: ResolvedSegment, revision: Revision) => Patch | Promise<Patch>,
  ) =>
    change(at.document, [pageOfBlock(at.segment)], (revision) =>
      patchFor(actions.finder(revision)(at.segment), revision),
    );
  const changeEach = (
    document: string,
    edits: Edit[],
    workFor: (found: ResolvedSegment, edit: Edit) => Patch[number],
  ) =>
    change(
      document,
      edits.map(({ segment }) => pageOfBlock(segment)),
      (revision) => {
        const find = actions.finder(revision);
        return edits.map((edit) => workFor(find(edit.segment), edit));
      },
    );

  return {
    ...modelApi(tell),
    ...projects,
    ...preparationApi(sessions, engines),
    async overview() {
      const stored = sessions().projects;
      const summaries = stored.all().map((project) => project.summary());
      return {
        recents: recentsOf(stored),
        projects: summaries,
        preferences: stored.default.documents.preferences(),
        endings: DOCUMENT_ENDINGS,
      };
    },
    prefer: async (preferences) => sessions().projects.default.documents.prefer(preferences),
    open: (parameters) => sessions().open(parameters),
    close: async ({ document }) => sessions().close(document),
    forget: async ({ document }) => sessions().forget(document),
    configure: async ({ document, settings }) => sessions().configure(document, settings),
    async visit({ document, place }) {
      const session = sessionOf(document);
      if (place.page > session.document.file.pageCount) return;
      sessions().note(document, { place });
      session.focus(place.page);
    },
    async run({ document, running }) {
      await sessionOf(document).revision;
      sessionOf(document).run(running, true);
    },
    async proof({ document, page, side }) {
      const session = sessionOf(document);
      if (side === "source") return printedOf(session.document.file).page(page);
      if (page === session.scheduler.focused) session.scheduler.giveWay();
      return printedOf(await session.preview(page)).pdf();
    },
    async layout({ document, page, side }) {
      const session = sessionOf(document);
      const { layOut } = side === "source" ? session.document.file : await session.preview(page);
      if (!layOut) throw new Failure("notPrinted");
      return layOut();
    },
    marks: async ({ document, page }) => printedOf(await sessionOf(document).preview(page)).marks(),

    edit: ({ document, edits }) =>
      changeEach(document, edits, (found, edit) => actions.edit(found, edit, sessionOf(document).t)),
    replace: ({ document, edits }) =>
      changeEach(document, edits, (found, { target }) => actions.replaceWords(found, target)),
    confirm: ({ target, source, ...at }) =>
      changeOne(at, (found, { ledger }) => withExceptions(ledger, actions.confirm(found, target, source))),
    applyToRepeats: (at) => changeOne(at, (found, { ledger }) => applyToRepeats(ledger, found)),
    keep: ({ kept, ...at }) =>
      changeOne(at, (found, revision) => withExceptions(revision.ledger, actions.keep(revision, found, kept))),
    comment: ({ comment, ...at }) =>
      changeOne(at, (found) => [actions.worked(found, { comment: comment || undefined })]),
    transcribe: ({ transcript, ...at }) => changeOne(at, (found) => actions.transcribe(found, transcript)),
    revert: (at) => changeOne(at, actions.revert),
    split: ({ at: place, ...at }) => changeOne(at, (found, revision) => split(revision, found, place)),
    merge: ({ document, segment, next }) =>
      change(document, [segment, next].map(pageOfBlock), (revision) =>
        merge(revision, actions.finder(revision)(segment), actions.finder(revision)(next), sessionOf(document).t),
      ),
    resize: ({ document, block, box }) =>
      change(document, [pageOfBlock(block)], (revision) => actions.resize(revision, block, box)),
    markRegion: ({ document, page, box }) => change(document, [page], () => actions.markRegion(page, box)),
    removeRegion: (at) => changeOne(at, (found, revision) => actions.removeRegion(revision, found)),
    approve: ({ document, page, approved }) =>
      change(document, [page], (revision) =>
        withExceptions(revision.ledger, actions.approve(revision, page, approved)),
      ),
    apply: ({ document, patch }) => change(document, [], () => patch),

    async alternatives(at) {
      const [found, revision] = await segmentAt(at);
      return revision.translation.alternatives(found);
    },
    async complete({ typed, ...at }) {
      const [found, revision] = await segmentAt(at);
      return revision.translation.completion(found, typed);
    },
    async suggest(at) {
      const [{ segment, target }, { library }] = await segmentAt(at);
      const text = spelledOut(segment);
      const matches = library.memory
        .matches(text)
        .map((match) => ({ ...match, markup: recalled(Tagging.of(segment), match.target, target).target }));
      return { matches, terms: [...new Set(library.glossary.find(text).flatMap(({ terms }) => terms))] };
    },
    concordance: async ({ document, query }) => (await sessionOf(document).revision).library.memory.concordance(query),
    spell: async ({ document, words }) => (await spelling()).misspelt(words, (await tagsOf(sessionOf(document))).to),
    respell: async ({ document, word }) => (await spelling()).suggestions(word, (await tagsOf(sessionOf(document))).to),
    async addTerm({ document, term }) {
      const session = sessionOf(document);
      return projects.addEntries({
        project: session.document.project.id,
        ...(await tagsOf(session)),
        of: "terms",
        entries: [term],
      });
    },

    report: ({ document, reference, password }) =>
      makeReport(sessionOf(document), reference && { file: reference, password }),
    async export({ document, format, ...output }) {
      const exported = await exportAs(sessionOf(document), format, output);
      return { ...exported, original: sessionOf(document).document.path };
    },
    async import({ document, format, file }) {
      const session = sessionOf(document);
      if (format === "xliff" || format === "table")
        return importReturned(session, format, file, sessions().record(document).exported);
      const of = format === "tmx" ? "units" : "terms";
      const { notice } = await projects.importEntries({
        project: session.document.project.id,
        ...(await tagsOf(session)),
        of,
        file,
      });
      return { undo: [], pages: [], notices: [notice] };
    },
  };
}
