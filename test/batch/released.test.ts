import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";

const file = scratch();

test("a folder that release 0.2.0 converted is known to be done, by its ledger of version 1", () => {
  cpSync("test/store/version-1/letter.pdf", file("in/letter.pdf"));
  cpSync("test/batch/version-1/letter.pdf", file("out/letter.pdf"));
  cpSync("test/batch/version-1/ledger.sqlite", file("out/.interline/ledger.sqlite"));
  const { status, stderr } = interline(["batch", file("in"), "-o", file("out"), "--to", "en"]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("1 already done")]);
  expect(readFileSync(file("out/letter.pdf"))).toEqual(readFileSync("test/batch/version-1/letter.pdf"));
  const [done] = JSON.parse(readFileSync(file("out/interline-summary.json"), "utf8")).files;
  expect(done).toMatchObject({ from: "de", pages: 2, segments: 6 });
});
