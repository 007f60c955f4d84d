import type { ContextMenuParams, MenuItemConstructorOptions as Item } from "electron";
import { type CommandName, type CommandSpec, menusOf } from "../../../shared/commands.ts";
import type { Translate } from "../../../shared/messages/index.ts";

const MODIFIERS: Record<string, string> = {
  $mod: "CommandOrControl",
  Control: "Control",
  Alt: "Alt",
  Shift: "Shift",
};
/** Electron has no name for other keys, such as ö. They work all the same, but the menu cannot show them. */
const KEY =
  /^(?:[!-*,-~]|F[1-9]|F1\d|F2[0-4]|Up|Down|Left|Right|PageUp|PageDown|Home|End|Enter|Tab|Escape|Insert|Delete|Backspace)$/;
const LINE: Item = { type: "separator" };

const roles = (...names: Item["role"][]): Item[] => names.map((role) => ({ role }));

/** A shortcut in Electron's spelling. */
export function acceleratorOf(keys = ""): string | undefined {
  const parts = keys.split("+");
  const key = (parts.pop() ?? "").replace(/^Arrow/, "");
  if (!KEY.test(key) || !parts.every((part) => Object.hasOwn(MODIFIERS, part))) return undefined;
  return [...parts.map((part) => MODIFIERS[part]), key.length === 1 ? key.toUpperCase() : key].join("+");
}

/**
 * The page handles every shortcut, so menus only show them. macOS registers them regardless, but hands the
 * menu only keys that the page has left alone: that is how Undo reaches a dialog's fields there.
 */
export function menuBar(
  chosen: Record<string, string>,
  mac: boolean,
  t: Translate,
  run: (name: CommandName) => void,
): Item[] {
  const after: Partial<Record<CommandName, Item[]>> = { redo: [LINE, ...roles("cut", "copy", "paste", "selectAll")] };
  const last: Partial<Record<CommandSpec["menu"], Item[]>> = {
    File: [LINE, { role: mac ? "close" : "quit" }],
    View: [LINE, { role: "togglefullscreen" }],
    Help: mac ? [] : [LINE, { role: "about" }],
  };
  const menus = [...menusOf(chosen)].flatMap(([menu, commands]): Item[] => {
    const items = commands.flatMap(({ name, keys, starts }): Item[] => [
      ...(starts ? [LINE] : []),
      {
        id: name,
        label: t(`command.${name}`),
        accelerator: acceleratorOf(keys),
        registerAccelerator: false,
        click: () => run(name),
      },
      ...(after[name] ?? []),
    ]);
    const own: Item = { label: `${mac ? "" : "&"}${t(`menu.${menu}`)}`, submenu: [...items, ...(last[menu] ?? [])] };
    return mac && menu === "Help" ? [{ role: "windowMenu" }, { ...own, role: "help" }] : [own];
  });
  return mac ? [{ role: "appMenu" }, ...menus] : menus;
}

export function textMenu({ isEditable, editFlags: can }: Pick<ContextMenuParams, "isEditable" | "editFlags">): Item[] {
  if (!isEditable) return can.canCopy ? roles("copy") : [];
  return [
    { role: "cut", enabled: can.canCut },
    { role: "copy", enabled: can.canCopy },
    { role: "paste", enabled: can.canPaste },
    LINE,
    { role: "selectAll", enabled: can.canSelectAll },
  ];
}
