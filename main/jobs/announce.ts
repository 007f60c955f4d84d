import type { EngineEvent } from "../../shared/api.ts";
import { type LanguagePair, languageName } from "../../shared/languages.ts";

export function announce({ from, to }: LanguagePair, device: "cpu" | "gpu"): EngineEvent {
  const pivot = from === "en" || to === "en" || from === to ? "" : " through English";
  return {
    type: "notice",
    text: `Translating ${languageName(from)} to ${languageName(to)}${pivot} on the ${device.toUpperCase()}`,
  };
}
