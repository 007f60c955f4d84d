import { existsSync, globSync, readFileSync } from "node:fs";
import { copyFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import proto from "onnx-proto";
import { parse } from "yaml";
import { digestOf, digestOfFile } from "../../support/digest.ts";
import { sum } from "../../support/lists.ts";
import { notAModel } from "../neural/inference/model-files.ts";
import { type Addition, hubSource } from "./model-source.ts";
import { READER, READER_FILES } from "./reader-files.ts";
import { Staging } from "./staging.ts";
import { sizesIn } from "./transfer.ts";

/** What PaddleOCR calls a model and its settings. */
const GRAPH = "inference.onnx";
const SETTINGS = "inference.yml";

/** The paths of a detector and a recogniser. */
interface Parts {
  detector: string;
  recogniser: string;
}

/** PaddleOCR's names say "det" and "rec", in the file's name or in its folder's. */
function partsIn(folder: string): Partial<Parts> {
  const graphs = globSync(["*.onnx", "*/*.onnx"], { cwd: folder })
    .sort()
    .map((file) => join(folder, file));
  const nameOf = (path: string): string => basename(basename(path) === GRAPH ? dirname(path) : path);
  const named = (pattern: RegExp): string | undefined => graphs.findLast((path) => pattern.test(nameOf(path)));
  return {
    detector: named(/(?<![a-z])det(?:ector)?(?![a-z])/i),
    recogniser: named(/(?<![a-z])rec(?:ogni[sz]er)?(?![a-z])/i),
  };
}

export const holdsReader = (folder: string): boolean => Object.values(partsIn(folder)).some(Boolean);

/** A graph whose one output has `rank` dimensions, with the length of the last. */
function openGraph(path: string, rank: number, origin: string): { model: proto.onnx.ModelProto; length: number } {
  try {
    const model = proto.onnx.ModelProto.decode(readFileSync(path));
    const sizes = model.graph?.output?.[0].type?.tensorType?.shape?.dim ?? [];
    if (sizes.length === rank) return { model, length: Number(sizes[rank - 1].dimValue ?? 0) };
  } catch {
    // It is reported below, like a graph of another kind.
  }
  throw notAModel(origin, "modelFileDamaged", { file: basename(path) });
}

/** The characters are listed in the settings beside the recogniser, or else in the graph itself. */
function charactersOf(path: string, { metadataProps }: proto.onnx.ModelProto): unknown {
  const settings = join(dirname(path), SETTINGS);
  if (!existsSync(settings)) return metadataProps.find(({ key }) => key === "character")?.value?.split("\n");
  return parse(readFileSync(settings, "utf8"), { schema: "failsafe", logLevel: "silent" })?.PostProcess?.character_dict;
}

async function install({ detector, recogniser }: Parts, staging: Staging, origin: string): Promise<void> {
  openGraph(detector, 4, origin);
  const { model, length } = openGraph(recogniser, 3, origin);
  const characters = charactersOf(recogniser, model);
  if (!characters) throw notAModel(origin, "modelLacksFile", { file: SETTINGS });
  const alphabet = Array.isArray(characters) ? ["", ...characters.map(String), " "] : [];
  if (alphabet.length !== (length || alphabet.length || 1))
    throw notAModel(origin, "modelFileDamaged", { file: SETTINGS });
  const { folder } = staging;
  for (const [path, file] of [
    [detector, READER_FILES.detector],
    [recogniser, READER_FILES.recogniser],
  ])
    await (dirname(path) === folder ? rename : copyFile)(path, join(folder, file));
  await rm(join(folder, SETTINGS), { force: true });
  await writeFile(join(folder, READER_FILES.alphabet), JSON.stringify(alphabet));
  const files = Object.values(READER_FILES);
  await staging.install({
    kind: "reader",
    source: origin,
    directions: [],
    merit: 0,
    licence: /PP-?OCR/i.test(detector + recogniser) ? READER.licence : "unknown",
    bytes: sum(sizesIn(folder, files)),
    digest: digestOf(await Promise.all(files.map((file) => digestOfFile(join(folder, file))))),
  });
}

/** Both graphs have one name, so the first is renamed before the second is brought. */
async function download(staging: Staging, { signal, transferOf }: Addition): Promise<Parts> {
  const { tell } = transferOf(READER.name);
  const detecting = await hubSource(READER.detector, signal);
  const recognising = await hubSource(READER.recogniser, signal);
  if (!detecting.has(GRAPH) || !recognising.has(GRAPH)) throw notAModel(READER.name, "modelLacksFile", { file: GRAPH });
  const [first] = detecting.sizes([GRAPH]);
  const total = first + sum(recognising.sizes([GRAPH, SETTINGS]));
  const detector = join(detecting.folder ?? staging.folder, detecting.folder ? GRAPH : READER_FILES.detector);
  if (!existsSync(detector)) {
    await detecting.bring([GRAPH], staging, { signal, tell: (done) => tell(done, total) });
    await rename(join(staging.folder, GRAPH), detector);
  }
  if (!recognising.folder)
    await recognising.bring([GRAPH, SETTINGS], staging, { signal, tell: (done) => tell(first + done, total) });
  return { detector, recogniser: join(recognising.folder ?? staging.folder, GRAPH) };
}

/** Installs PP-OCR's detector and recogniser: from a folder, or else from the hub. It replaces any reader added before. */
export async function addReader(addition: Addition, folder?: string): Promise<string> {
  using staging = await Staging.open(READER.name);
  const origin = folder ?? READER.recogniser;
  const parts = folder
    ? partsIn(folder)
    : await download(staging, addition).catch(async (error) => {
        if (globSync("*", { cwd: staging.folder }).length === 0) await staging.discard();
        throw error;
      });
  try {
    const { detector, recogniser } = parts;
    if (!detector || !recogniser) throw notAModel(origin, "halfAReader");
    await install({ detector, recogniser }, staging, origin);
  } catch (error) {
    await staging.discard();
    throw error;
  }
  return READER.name;
}
