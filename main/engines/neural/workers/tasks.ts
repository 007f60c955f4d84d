import type { Erasure } from "../../../formats/pdf/pixels/erase.ts";
import type { View } from "../../../formats/pdf/pixels/look.ts";
import { once, rememberRecent } from "../../../support/lists.ts";
import type { AddedReader } from "../inference/added-reader.ts";
import type { EncodedSource } from "../inference/encoded.ts";
import { Reader } from "../inference/reader.ts";
import type { Backend } from "../inference/runtime.ts";
import { Translator } from "../inference/translator.ts";

/** An added reader may be replaced in its folder while the window is open. */
interface AddedFolder {
  folder: string;
  digest?: string;
}

export type Tasks = ReturnType<typeof tasksFor>;

/** The heavy work on one model. Parts are loaded when first needed, since a text PDF needs no pixels. */
export function tasksFor(model: string, backend: Backend) {
  const translator = once(() => Translator.open(model, backend));
  // The self-check does not cover the reader, which has been compared with the CPU only on WebGPU.
  const reader = once(() => Reader.open(model, backend === "webgpu" ? backend : "cpu-int8"));
  const addedReaders = new Map<string | undefined, AddedReader>();
  const addedReader = async ({ folder, digest }: AddedFolder): Promise<AddedReader> => {
    const { AddedReader } = await import("../inference/added-reader.ts");
    return rememberRecent(addedReaders, 1, digest, () => new AddedReader(folder));
  };
  return {
    /** One step opens the graphs that every sentence needs. */
    warmUp: async (_: undefined): Promise<void> =>
      void (await (await translator()).translate([{ pieces: [0], limit: 1 }], 1)),
    translate: async ({ sources, beam }: { sources: EncodedSource[]; beam: number }) =>
      (await translator()).translate(sources, beam),
    study: async (sources: EncodedSource[]) => (await translator()).study(sources),
    look: async ({ view, letters, added }: { view: View; letters: string | undefined; added?: AddedFolder }) =>
      (await import("../../../formats/pdf/pixels/look.ts")).look(
        view,
        await reader(),
        letters,
        added && (await addedReader(added)),
      ),
    erase: async (erasure: Erasure) => (await import("../../../formats/pdf/pixels/erase.ts")).eraseText(erasure),
  };
}
