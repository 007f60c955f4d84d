import { Failure } from "../../../shared/errors.ts";
import type { DocumentOptions } from "../../../shared/options.ts";
import type { TextTranslator } from "../../engines/neural/guards/text-translator.ts";
import { secretOf } from "../../formats/pdf/objects/encryption.ts";
import type { PdfFile, PdfPage } from "../../formats/pdf/objects/file.ts";
import type { Sighting } from "../../formats/pdf/pixels/sighting.ts";
import type { Looker } from "../../formats/pdf/read/page-reader.ts";
import type { Eraser } from "../../formats/pdf/write/images.ts";
import type { Journal } from "./journal.ts";

/** A shorter document is done again sooner than its journal pays off. */
const FEWEST_JOURNALLED_PAGES = 8;
const PULSE_MS = 250;

/** A decoder's own words, such as "incorrect data check", do not say what they are about. */
function unreadPixels(error: unknown): never {
  throw error instanceof Failure ? error : new Failure("unreadablePixels", { cause: error });
}

/** Watches over a document's slow steps: each is a sign of life, and is taken from the journal if it is there. */
export class Steps implements Disposable {
  readonly #journal: Journal | undefined;
  readonly #pulse: () => void;

  /** Only a batch resumes documents, and needs to be told that they are `alive`. */
  static async of(file: PdfFile, pages: PdfPage[], batch: DocumentOptions["batch"], alive: () => void): Promise<Steps> {
    let pulsed = -Infinity;
    const pulse = (): void => {
      if (!batch || performance.now() - pulsed < PULSE_MS) return;
      pulsed = performance.now();
      alive();
    };
    pulse();
    if (!batch || pages.length < FEWEST_JOURNALLED_PAGES) return new Steps(undefined, pulse);
    const { Journal } = await import("./journal.ts");
    return new Steps(Journal.open(batch.journal, file.encryption && secretOf(file.encryption)), pulse);
  }

  private constructor(journal: Journal | undefined, pulse: () => void) {
    this.#journal = journal;
    this.#pulse = pulse;
  }

  /** A page's features take megabytes, and are of no use once its sentences are in the journal. */
  looking(look: Looker): Looker {
    return async (view, letters) => {
      const question = [view, letters];
      const lines = this.#journal?.entry<Sighting>(question);
      const features = this.#journal?.entry<Float32Array[]>(question, "passing");
      const withFeatures = (sighting: Sighting, rows: Float32Array[] = []): Sighting => ({
        ...sighting,
        lines: sighting.lines.map((line, index) => ({ ...line, features: rows[index] ?? new Float32Array() })),
      });
      const kept = lines?.get();
      if (kept) return withFeatures(kept, features?.get());
      const sighting = await look(view, letters).catch(unreadPixels).finally(this.#pulse);
      features?.put(sighting.lines.map((line) => line.features));
      lines?.put(withFeatures(sighting));
      return sighting;
    };
  }

  erasing(erase: Eraser): Eraser {
    return (erasure) => this.#take(erasure, () => erase(erasure));
  }

  translating(translator: TextTranslator): TextTranslator {
    const translate = translator.sentence.bind(translator);
    translator.sentence = (sentence) =>
      this.#take([translator.pair, { ...sentence, features: !!sentence.features }], () => translate(sentence));
    return translator;
  }

  [Symbol.dispose](): void {
    this.#journal?.close();
  }

  async #take<T>(question: unknown, step: () => Promise<T>): Promise<T> {
    const entry = this.#journal?.entry<T>(question);
    const kept = entry?.get();
    if (kept) return kept;
    const answer = await step().finally(this.#pulse);
    entry?.put(answer);
    return answer;
  }
}
