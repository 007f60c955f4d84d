import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { COMMANDS, type CommandName, type CommandSpec } from "../../shared/commands.ts";
import { t } from "../messages.ts";
import { isEnabled, runCommand } from "../state/commands.ts";
import { spellKeys } from "../state/keys.ts";
import { useStore } from "../state/store.ts";

export function useCommand(name: CommandName): { label: string; keys?: string; enabled: boolean } {
  const spec: CommandSpec = COMMANDS[name];
  const keys = useStore(({ preferences }) => preferences.keys?.[name]) ?? spec.keys;
  return {
    label: t(`command.${name}`),
    keys: keys && spellKeys(keys),
    enabled: useStore((state) => isEnabled(name, state)),
  };
}

interface Props {
  name: CommandName;
  icon?: LucideIcon;
  text?: string;
  pressed?: boolean;
  primary?: boolean;
  /** Whether the second click of a double click is ignored. */
  once?: boolean;
}

export function CommandButton({ name, icon: Icon, text, pressed, primary, once }: Props): ReactNode {
  const { label, keys, enabled } = useCommand(name);
  return (
    <button
      type="button"
      className={primary ? "primary" : text ? undefined : "tool"}
      aria-label={text ? undefined : label}
      aria-pressed={pressed}
      title={keys ? `${label} (${keys})` : label}
      disabled={!enabled}
      // The cursor and the selection stay in the text that the command is about.
      onMouseDown={(event) => event.preventDefault()}
      onClick={({ detail }) => (once && detail > 1) || runCommand(name)}
    >
      {Icon && <Icon />}
      {text}
    </button>
  );
}
