import { join } from "node:path";
import { afterAll } from "vitest";
import { Engines } from "../../main/engines/registry.ts";
import { reviewEngine } from "../../main/jobs/review/review-engine.ts";
import { scratch } from "./engine.ts";

/** The real review engine and model in this process, with a store of their own. */
export function useReview() {
  const file = scratch();
  const engines = new Engines();
  afterAll(() => engines.close());

  /** A new engine knows only what is in the store. */
  async function start(home) {
    const engine = reviewEngine(() => {}, engines, join(home, "review"));
    await engine.overview({});
    return engine;
  }

  let count = 0;
  async function open(bytes, { engine = undefined, password = undefined, ...settings } = {}) {
    const own = engine ?? (await start(file(`home${count}`)));
    const path = file(`document${count++}.pdf`, bytes);
    const wanted = { from: "de", to: "en", device: "cpu", ...settings };
    const { id } = await own.open({ source: { path }, password, settings: wanted });
    const ask = (method, parameters = {}) => own[method]({ document: id, ...parameters });
    const pages = async () => {
      await ask("export", { format: "docx" });
      return (await own.open({ source: { path }, password })).pages.sort((a, b) => a.number - b.number);
    };
    const entries = async () =>
      (await pages()).flatMap(({ entries, number }) => entries.filter(({ minor, page }) => !minor && page === number));
    const pdf = async () => Buffer.from((await ask("export", { format: "pdf" })).bytes);
    return { id, engine: own, ask, pages, entries, pdf };
  }
  return { file, start, open };
}
