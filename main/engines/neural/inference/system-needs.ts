import { Failure } from "../../../../shared/errors.ts";

/** Says what ONNX Runtime's libraries are built against. The system itself only says that some module was not found. */
export function unloadable(cause: unknown): Failure {
  if (process.platform === "win32")
    return new Failure("needsVisualCpp", { address: `https://aka.ms/vc14/vc_redist.${process.arch}.exe` });
  const system = process.platform === "darwin" ? "macOS 14+ (Apple silicon)" : "Linux (x64, arm64; glibc)";
  return new Failure("needsNewerSystem", { system, cause });
}
