import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LETTER, mixedLine, pdfOf } from "../support/fixtures.ts";
import { useReview } from "../support/review.ts";

const { open } = useReview();
const released = (name) => readFileSync(new URL(`../store/version-1/${name}`, import.meta.url));

async function withXliff(bytes) {
  const review = await open(bytes);
  const ids = (await review.entries()).map(({ id }) => id);
  return {
    ...review,
    ids,
    send: async () => String(Buffer.from((await review.ask("export", { format: "xliff" })).bytes)),
    takeIn: (text) => review.ask("import", { format: "xliff", file: { name: "a.xlf", bytes: Buffer.from(text) } }),
    type: (row, target) => review.ask("edit", { edits: [{ segment: ids[row], target }] }),
    confirm: (row, target) => review.ask("confirm", { segment: ids[row], target }),
    rows: async () =>
      (await review.entries()).map(({ status, target, comment }) => [status, target, comment].join("|")),
  };
}

/** As a tool would change one row's target, and perhaps its state. */
function changed(xliff, row, text, state) {
  let index = 0;
  return xliff.replace(/<target([^>]*)>(.*)<\/target>/g, (whole, attributes, old) =>
    index++ === row ? `<target${state ? ` state="${state}"` : attributes}>${text ?? old}</target>` : whole,
  );
}

test.each([0, 1])("only rows that changed in the file are applied, after %i more exports", async (exports) => {
  const { send, takeIn, type, confirm, rows, ask, ids } = await withXliff(await pdfOf(LETTER));
  await type(1, "Before the export.");
  await ask("comment", { segment: ids[1], comment: "Settled since" });
  const sent = await send();
  for (const row of [0, 1, 2]) await confirm(row, `Mine ${row}.`);
  await ask("comment", { segment: ids[1], comment: "" });
  if (exports) await send();
  const { notices } = await takeIn(changed(sent, 3, "Theirs."));
  expect(notices).toEqual(["1 segment changed."]);
  expect((await rows()).slice(0, 4)).toEqual([...[0, 1, 2].map((row) => `confirmed|Mine ${row}.|`), "edited|Theirs.|"]);
});

test("where both changed a segment the file wins, once, and a confirmation of older words does not", async () => {
  const { send, takeIn, type, rows } = await withXliff(await pdfOf(LETTER));
  const sent = await send();
  await type(0, "Mine");
  await type(1, "Newer.");
  await send();
  const back = changed(changed(changed(sent, 0, "Theirs"), 1, undefined, "translated"), 2, undefined, "translated");
  await takeIn(back);
  expect((await rows()).slice(0, 3)).toEqual([
    "edited|Theirs|Before the import: Mine",
    "edited|Newer.|",
    expect.stringMatching(/^confirmed\|The contract/),
  ]);
  await type(0, "Agreed");
  await takeIn(back);
  expect((await rows())[0]).toMatch(/^edited\|Agreed\|/);
});

test("segments that were merged while the file was away leave no stray rows", async () => {
  const { send, takeIn, ask, ids, entries } = await withXliff(await pdfOf(LETTER));
  const sent = await send();
  await ask("merge", { segment: ids[1], next: ids[2] });
  await takeIn(changed(sent, 2, "Theirs."));
  expect((await entries()).filter(({ detached }) => detached)).toMatchObject([{ target: "Theirs." }]);
});

test("a file of release 0.2 comes in whole, but never over newer work", async () => {
  const { takeIn, confirm, rows } = await withXliff(released("letter.pdf"));
  await confirm(0, "Mine");
  const old = String(released("letter.xlf"));
  const all = [0, 1, 2, 3, 4].reduce((text, row) => changed(text, row, `Row ${row}.`, "translated"), old);
  await takeIn(all);
  expect((await rows()).slice(0, 5)).toEqual([
    "confirmed|Mine|In the imported file: Row 0.",
    ...[1, 2, 3, 4].map((row) => `confirmed|Row ${row}.|`),
  ]);
});

test("memoQ's working file, with ids and tag numbers of its own, changes what was changed in it", async () => {
  const parts = [
    ["serif", "Das ist "],
    ["bold", "sehr"],
    ["serif", " wichtig für "],
    ["symbol", "a"],
    ["serif", ". Der Hund schläft."],
  ];
  const { send, takeIn, confirm, rows, entries } = await withXliff(await pdfOf(mixedLine(parts, 50, 500)));
  const [, { target: draft }] = await entries();
  await send();
  await confirm(1, "Mine.");
  const bold = (word) => `<bpt id="1" rid="1">[</bpt>${word}<ept id="2" rid="1">]</ept>`;
  await takeIn(`<xliff version="1.2" xmlns:mq="MQXliff"><file datatype="x-xliff" target-language="en-gb"><body>
    <trans-unit id="1" mq:status="ManuallyConfirmed" translate="no" mq:locked="locked">
      <source>Das ist ${bold("sehr")} wichtig für <ph id="3">x</ph>.</source>
      <target>For <ph id="3">x</ph> it matters ${bold("much")}.</target></trans-unit>
    <trans-unit id="2" mq:status="PartiallyEdited"><source>Der Hund schläft.</source><target>${draft}</target></trans-unit>
  </body></file></xliff>`);
  expect(await rows()).toEqual(["confirmed|For ‹2/› it matters ‹1›much‹/1›.|", "confirmed|Mine.|"]);
});
