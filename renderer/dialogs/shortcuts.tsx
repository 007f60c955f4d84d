import { type KeyboardEvent, type ReactNode, useState } from "react";
import { type CommandName, menusOf } from "../../shared/commands.ts";
import { t } from "../messages.ts";
import { IS_MAC, spellKeys } from "../state/keys.ts";
import { prefer } from "../state/session.ts";
import { useStore } from "../state/store.ts";
import { Dialog } from "./dialog.tsx";

/** Keys that would type a character are no shortcut. */
function keysOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string | undefined {
  const isFit =
    (ctrlKey || metaKey || altKey || /^F\d+$/.test(key)) &&
    !/^(?:Control|Meta|Alt|Shift|AltGraph|Dead|[ +])$/.test(key);
  const held = [
    (IS_MAC ? metaKey : ctrlKey) && "$mod",
    IS_MAC && ctrlKey && "Control",
    altKey && "Alt",
    shiftKey && "Shift",
  ];
  return isFit ? [...held.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join("+") : undefined;
}

const labelOf = (name: CommandName): string => t(`command.${name}`).replace("…", "");

export function Shortcuts(): ReactNode {
  const chosen = useStore((state) => state.preferences.keys);
  const [asking, setAsking] = useState<CommandName>();
  const menus = menusOf(chosen);
  /** Keys that are wanted for one command, and that another has. */
  const [clash, setClash] = useState<{ keys: string; name: CommandName; owner: CommandName }>();
  const assign = (event: KeyboardEvent, name: CommandName): void => {
    const keys = keysOf(event);
    if (asking !== name || (!keys && event.key !== "Escape")) return;
    event.preventDefault();
    setAsking(undefined);
    const owner = [...menus.values()].flat().find((other) => other.keys === keys && other.name !== name)?.name;
    setClash(keys && owner ? { keys, name, owner } : undefined);
    if (keys && !owner) prefer({ keys: { ...chosen, [name]: keys } });
  };
  const takeOver = (): void => {
    if (clash) prefer({ keys: { ...chosen, [clash.owner]: "", [clash.name]: clash.keys } });
    setClash(undefined);
  };
  return (
    <Dialog title={t("command.shortcuts")} size="wide">
      {clash && (
        <p className="bar banner" role="alert">
          <span className="spacer">
            {t("shortcuts.clash", { keys: spellKeys(clash.keys), owner: labelOf(clash.owner) })}
          </span>
          <button type="button" onClick={() => setClash(undefined)}>
            {t("button.cancel")}
          </button>
          <button type="button" onClick={takeOver}>
            {t("shortcuts.takeOver", { command: labelOf(clash.name) })}
          </button>
        </p>
      )}
      <div className="shortcuts scrolling">
        {[...menus].map(([menu, commands]) => (
          <section key={menu}>
            <h3>{t(`menu.${menu}`)}</h3>
            {commands.map(({ name, keys }) => (
              <button
                key={name}
                type="button"
                className="menu-item"
                onClick={() => setAsking(name)}
                onKeyDown={(event) => assign(event, name)}
                onBlur={() => setAsking(undefined)}
              >
                {labelOf(name)}
                <kbd>{asking === name ? t("shortcuts.press") : keys && spellKeys(keys)}</kbd>
              </button>
            ))}
          </section>
        ))}
      </div>
      <footer className="bar">
        <span className="quiet">{t("shortcuts.hint", { keys: spellKeys("$mod+1") })}</span>
        <span className="spacer" />
        <button type="button" onClick={() => prefer({ keys: {} })}>
          {t("shortcuts.restore")}
        </button>
      </footer>
    </Dialog>
  );
}
