import { globSync, readdirSync, statSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";

const file = scratch();

test("cached weights that were cut short are built again", () => {
  const given = { input: "Der Hund schläft.\n", env: { INTERLINE_HOME: file("home") } };
  const translate = () => interline(["text", "--from", "de", "--to", "en", "--device", "cpu"], given).stdout;
  const first = translate();
  const [weights] = globSync(file("home/graphs/*-step-*/weights.bin"));
  const { size } = statSync(weights);
  truncateSync(weights, Math.floor(size / 3));
  expect(first).toContain("dog");
  expect(translate()).toBe(first);
  expect(statSync(weights).size).toBe(size);
  expect(readdirSync(file("home/graphs")).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});
