import type { EngineEvent } from "../../../shared/api.ts";
import { type LanguagePair, languageName } from "../../../shared/languages.ts";
import type { LineUp } from "../../engines/line-up.ts";

/** Says what is about to be translated, and with what. */
export function announcement({ from, to }: LanguagePair, { engine, stronger }: LineUp): EngineEvent {
  const { model, device, via, remote } = engine.account();
  const way = `${via ? ` through ${languageName(via)}` : ""}${engine.isBuiltIn ? "" : ` with ${model}`}`;
  const place =
    device === "server" ? (remote ? `the remote server ${remote}` : "this machine") : `the ${device.toUpperCase()}`;
  const then = stronger ? `, then with ${stronger.engine.account().model} (--quality ${stronger.quality})` : "";
  return { type: "notice", text: `Translating ${languageName(from)} to ${languageName(to)}${way} on ${place}${then}` };
}
