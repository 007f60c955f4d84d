import type { EngineEvent } from "../../../shared/api.ts";
import { type LanguagePair, languageName } from "../../../shared/languages.ts";
import type { Engine } from "../../engines/engine.ts";

/** Says what is about to be translated, and with what. */
export function announcement({ from, to }: LanguagePair, engine: Engine): EngineEvent {
  const { model, device, via } = engine.account();
  const way = `${via ? ` through ${languageName(via)}` : ""}${engine.isBuiltIn ? "" : ` with ${model}`}`;
  const text = `Translating ${languageName(from)} to ${languageName(to)}${way} on the ${device.toUpperCase()}`;
  return { type: "notice", text };
}
