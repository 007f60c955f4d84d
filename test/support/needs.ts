import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { expect } from "vitest";

/** Where large things that the tests need are kept between runs. */
export const CACHE = process.env.INTERLINE_TEST_CACHE ?? join(homedir(), ".cache", "interline-tests");

/** Chromium's software GPU. */
export const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";

const hasLibrary = (name) => !!spawnSync("/sbin/ldconfig", ["-p"], { encoding: "utf8" }).stdout?.includes(name);

/** Needs that are not just a program on the PATH. Each says what is missing, if anything is. */
const CONDITIONS = {
  Linux: () => process.platform !== "linux" && "Linux",
  "user namespaces": () => spawnSync("unshare", ["-rmn", "true"]).status !== 0 && "user namespaces (unshare -rmn)",
  "a software GPU": () =>
    !(existsSync(SWIFTSHADER) && hasLibrary("libvulkan.so.1")) && "a software GPU (Debian's chromium and libvulkan1)",
};

const missingProgram = (program) => !!spawnSync(program, ["--help"]).error && `the program ${program}`;

const told = new Set();

/** For `skipIf`: true, with the reason printed, if something is not there. In CI it is never true, so the test fails. */
export function unless(isThere, what) {
  if (isThere || process.env.CI) return false;
  const reason = `${relative(".", expect.getState().testPath)} skips what needs ${what}.\n`;
  if (!told.has(reason)) process.stderr.write(reason);
  told.add(reason);
  return true;
}

/** `unless` for programs and for the conditions above: `test.skipIf(lacks("qpdf", "Linux"))`. */
export function lacks(...needs) {
  const missing = needs.map((need) => CONDITIONS[need]?.() ?? missingProgram(need)).filter(Boolean);
  return unless(missing.length === 0, missing.join(" and "));
}
