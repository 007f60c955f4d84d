import { expect, test } from "vitest";
import { line, lines, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { useReview } from "../support/review.ts";

const { open } = useReview();
const rowsOf = async (review) => (await review.entries()).map(({ status, target }) => `${status} ${target}`);

test("neither an exception nor a comment on it rewrites the repeats, here or in the memory", async () => {
  const review = await open(await pdfOf([1, 2, 3].map(() => line(SENTENCE, 50, 300))));
  const [first, second] = (await review.entries()).map(({ id }) => id);
  await review.ask("confirm", { segment: first, target: "Rule." });
  await review.ask("edit", { edits: [{ segment: second, target: "Exception." }] });
  await review.ask("approve", { page: 2, approved: true });
  await review.ask("comment", { segment: second, comment: "Why?" });
  const before = ["confirmed Rule.", "confirmed Exception.", "repeat Rule."];
  expect(await rowsOf(review)).toEqual(before);
  expect(await rowsOf(await open(await pdfOf(line(SENTENCE, 50, 200)), review))).toEqual(["memory Rule."]);
  const { undo } = await review.ask("applyToRepeats", { segment: second });
  expect(await rowsOf(review)).toEqual(["confirmed Exception.", "confirmed Exception.", "repeat Exception."]);
  await review.ask("apply", { patch: undo });
  expect(await rowsOf(review)).toEqual(before);
});

test("leaving a segment untranslated reaches its repeats, of which one can be translated again", async () => {
  const review = await open(await pdfOf([1, 2, 3].map(() => line(SENTENCE, 50, 300))));
  const [first, second] = await review.entries();
  await review.ask("keep", { segment: first.id, kept: true });
  await review.ask("keep", { segment: second.id, kept: false });
  expect(await rowsOf(review)).toEqual([`kept ${SENTENCE}`, `draft ${second.target}`, `kept ${SENTENCE}`]);
});

test("splitting and merging translate nothing that was left untranslated", async () => {
  const review = await open(await pdfOf(line(`${SENTENCE} Die Katze spielt.`, 50, 300)));
  const [first, second] = await review.entries();
  await review.ask("keep", { segment: first.id, kept: true });
  await review.ask("split", { segment: first.id, at: SENTENCE.indexOf("im") });
  expect((await rowsOf(review)).slice(0, 2)).toEqual(["kept Der Hund schläft", "kept im Garten."]);
  await review.ask("merge", { segment: first.id, next: (await review.entries())[1].id });
  await review.ask("merge", { segment: first.id, next: second.id });
  expect(await rowsOf(review)).toEqual([`edited ${SENTENCE} ${second.target}`]);
});

test("an edit or a confirmation of a segment as it no longer is overwrites nothing", async () => {
  const review = await open(await pdfOf(line(`${SENTENCE} Die Katze spielt.`, 50, 300)));
  const [{ id: segment, source, target }, second] = await review.entries();
  await review.ask("edit", { edits: [{ segment, target: "One window." }] });
  await review.ask("edit", { edits: [{ segment, target: "The other.", seen: { source, target } }] });
  await review.ask("merge", { segment, next: second.id });
  await review.ask("edit", { edits: [{ segment, target: "Late.", seen: { source, target: "The other." } }] });
  await expect(review.ask("confirm", { segment, source, target })).rejects.toMatchObject({ code: "sourceChanged" });
  expect(await review.entries()).toMatchObject([
    { target: `The other. ${second.target}`, comment: expect.stringMatching(/One window\.\n.*Late\./) },
  ]);
});

test("a box over other text or past the page's edge is flagged", async () => {
  const review = await open(await pdfOf(lines([SENTENCE, "Die Katze spielt."], 50, 500, { leading: 100 })));
  await review.entries();
  const [{ id: block }] = (await review.ask("marks", { page: 1 })).blocks;
  const checksAt = async (left, top) => {
    const { pages } = await review.ask("resize", { block, box: { left, right: left + 200, top, bottom: top + 30 } });
    return pages[0].entries[0].problems.map(({ check }) => check);
  };
  const checks = [await checksAt(50, -300), await checksAt(50, -410), await checksAt(350, -300)];
  expect(checks).toEqual([[], ["overflow"], ["overflow"]]);
});
