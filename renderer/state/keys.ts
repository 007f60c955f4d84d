import { matchKeybindingPress, parseKeybinding } from "tinykeys";
import { type CommandName, menusOf } from "../../shared/commands.ts";
import { t } from "../messages.ts";
import { get } from "./store.ts";

export const IS_MAC = navigator.platform.startsWith("Mac");

/** The usual keys on other keyboards and systems. */
const OTHER_KEYS: { name: CommandName; keys: string }[] = [
  { name: "redo", keys: "$mod+y" },
  { name: "zoomIn", keys: "$mod+[Shift]+(\\+)" },
];

const KEY_NAMES: Record<string, string> = {
  $mod: IS_MAC ? "⌘" : t("key.control"),
  Control: t("key.control"),
  Shift: t("key.shift"),
  Enter: t("key.enter"),
  PageDown: t("key.pageDown"),
  PageUp: t("key.pageUp"),
  ArrowDown: "↓",
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowRight: "→",
};

export const presses = (event: KeyboardEvent, keys: string | undefined): boolean =>
  !!keys && matchKeybindingPress(event, parseKeybinding(keys)[0]);

export function commandFor(event: KeyboardEvent): CommandName | undefined {
  const commands = [...menusOf(get().preferences.keys).values()].flat();
  return [...commands, ...OTHER_KEYS].find(({ keys }) => presses(event, keys))?.name;
}

export function spellKeys(keys: string): string {
  return keys
    .split(/(?<=.)\+(?=.)/)
    .map((key) => KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key))
    .join("+");
}
