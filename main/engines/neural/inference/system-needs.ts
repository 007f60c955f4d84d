import { readFileSync } from "node:fs";
import { Failure } from "../../../../shared/errors.ts";
import { builtFile } from "../../../support/folders.ts";

/** Says what ONNX Runtime's libraries are built against. The system itself only says that some module was not found. */
export function unloadable(cause: unknown): Failure {
  const { os, cpu } = JSON.parse(readFileSync(builtFile("onnxruntime", "package.json"), "utf8"));
  const here = `${process.platform}-${process.arch}`;
  const isMissing = (cause as NodeJS.ErrnoException).code === "MODULE_NOT_FOUND";
  if (isMissing && here !== `${os}-${cpu}`)
    return new Failure("builtForAnotherSystem", { built: `${os}-${cpu}`, here });
  if (process.platform === "win32")
    return new Failure("needsVisualCpp", { address: `https://aka.ms/vc14/vc_redist.${process.arch}.exe` });
  const system = process.platform === "darwin" ? "macOS 14+ (Apple silicon)" : "Linux (x64, arm64; glibc)";
  return new Failure("needsNewerSystem", { system, cause });
}
