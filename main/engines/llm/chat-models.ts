import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { Device } from "../../../shared/options.ts";
import { installedAs } from "../models/installed.ts";
import type { ChatModel } from "./chat.ts";
import { isGguf } from "./gguf/binaries.ts";
import { isServer, parseAddress } from "./server/address.ts";

/** Whether `--model` names a language model: an address, a GGUF file, or one that was added. */
export const isLlm = (model: string): boolean => isServer(model) || isGguf(model) || !!installedAs(model)?.kind;

/** Neither loads nor reaches it yet. A file that is named is used as it is, even if a copy of it was once added. */
export async function chatModelOf(model: string, device: Device): Promise<ChatModel> {
  const isFile = isGguf(model) && !isServer(model);
  const installed = isFile ? undefined : installedAs(model);
  if (isServer(model) || installed?.kind === "server") {
    const { ServerModel } = await import("./server/server-model.ts");
    return new ServerModel(parseAddress(installed?.source ?? model), installed?.name);
  }
  const file = installed ? join(installed.folder, installed.file ?? "") : resolve(model);
  const { GgufModel } = await import("./gguf/gguf-model.ts");
  if (installed) return new GgufModel({ name: installed.name, file, stamp: installed.digest ?? file }, device);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new Failure("notAModel", { place: model, cause: new Failure("noSuchFile") });
  return new GgufModel({ name: basename(file), file, stamp: `${file} ${found.size} ${found.mtimeMs}` }, device);
}
