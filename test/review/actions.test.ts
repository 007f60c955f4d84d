import fc from "fast-check";
import { expect, test } from "vitest";
import { readXliff, writeXliff } from "../../main/resources/exchange/xliff.ts";
import { line, pdfOf } from "../support/fixtures.ts";
import { useReview } from "../support/review.ts";

const { file, start } = useReview();
const ACTIONS = ["edit", "confirm", "comment", "keep", "split", "merge", "undo", "export", "import", "restart"];
const PAGES = [
  line("Der Hund schläft. Die Katze spielt.", 50, 500) + line("Guten Morgen", 50, 100),
  line("Guten Morgen", 50, 100),
];

/** Every wording that a person types is two words that occur nowhere else, so that a split can part them. */
const wordsIn = (...texts) => texts.join(" ").match(/\bw\d+[ab]\b/g) ?? [];

/** Acts on a review, and keeps account of the words that must still be found in it. */
class Reviewer {
  owed = new Set();
  #undoable = [];
  #files = [];
  #count = 0;

  constructor(home, path) {
    Object.assign(this, { home, path });
  }

  async restart() {
    await this.ask?.("close");
    const engine = await start(this.home);
    const open = () => engine.open({ source: { path: this.path }, settings: { from: "de", to: "en", device: "cpu" } });
    const { id } = await open();
    this.ask = (method, parameters) => engine[method]({ document: id, ...parameters });
    this.entries = async () => {
      await this.ask("export", { format: "xliff" });
      return (await open()).pages.sort((a, b) => a.number - b.number).flatMap(({ entries }) => entries);
    };
  }

  #wording() {
    return `w${++this.#count}a w${this.#count}b`;
  }

  /** `replaced` is what the person has knowingly typed over, and `typed` what they have put there. */
  async #change(method, parameters, { replaced = "", typed = "" } = {}) {
    const { undo } = await this.ask(method, parameters);
    this.#undoable.push({ undo, owed: new Set(this.owed) });
    for (const word of wordsIn(replaced)) this.owed.delete(word);
    for (const word of wordsIn(typed)) this.owed.add(word);
  }

  #type(method, entry, parametersFor) {
    const typed = this.#wording();
    const replaced = entry.status === "repeat" || entry.status === "memory" ? "" : entry.target;
    return this.#change(method, parametersFor(typed), { replaced, typed });
  }

  edit(entry) {
    return this.#type("edit", entry, (target) => ({ edits: [{ segment: entry.id, target }] }));
  }

  confirm(entry) {
    return this.#type("confirm", entry, (target) => ({ segment: entry.id, target }));
  }

  comment({ id, comment = "" }) {
    const typed = this.#wording();
    return this.#change("comment", { segment: id, comment: `${comment} ${typed}` }, { typed });
  }

  /** What a person wrote lies hidden under an untranslated segment, so it is uncovered again at once. */
  async keep(entry) {
    for (const kept of [true, false]) await this.ask("keep", { segment: entry.id, kept });
  }

  async split({ id, source }) {
    if (source.includes(" ")) await this.#change("split", { segment: id, at: source.indexOf(" ") + 1 });
  }

  async merge(entry, next) {
    if (next) await this.#change("merge", { segment: entry.id, next: next.id });
  }

  async undo() {
    const step = this.#undoable.pop();
    if (!step) return;
    await this.ask("apply", { patch: step.undo });
    this.owed = step.owed;
  }

  async export() {
    this.#files.push(readXliff(Buffer.from((await this.ask("export", { format: "xliff" })).bytes)));
  }

  /** Any earlier file comes back, with one row typed over. */
  async import(_entry, _next, pick) {
    const sent = this.#files[pick % this.#files.length];
    if (!sent) return;
    const row = sent.rows[pick % sent.rows.length];
    const typed = this.#wording();
    const rows = sent.rows.map((other) => (other === row ? { ...row, target: typed, status: "edited" } : other));
    const file = { name: "back.xlf", bytes: Buffer.from(writeXliff({ ...sent, rows })) };
    await this.#change("import", { format: "xliff", file }, { replaced: row.target, typed });
  }
}

test("no wording that a person typed is lost unless they replaced it", async () => {
  const path = file("actions.pdf", await pdfOf(PAGES));
  const steps = fc.array(fc.tuple(fc.constantFrom(...ACTIONS), fc.nat(20)), { minLength: 25, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(steps, async (actions) => {
      const reviewer = new Reviewer(file("home"), path);
      await reviewer.restart();
      try {
        let entries = await reviewer.entries();
        for (const [action, pick] of actions) {
          const placed = entries.filter(({ detached }) => !detached);
          const own = [...new Map(placed.map((entry) => [entry.id, entry])).values()];
          await reviewer[action](own[pick % own.length], own[(pick % own.length) + 1], pick);
          entries = await reviewer.entries();
          const present = wordsIn(...entries.flatMap(({ target, comment }) => [target, comment]));
          expect([...reviewer.owed].filter((word) => !present.includes(word))).toEqual([]);
        }
      } finally {
        await reviewer.ask("forget");
      }
    }),
    { seed: 16, numRuns: 12, endOnFailure: true },
  );
});
