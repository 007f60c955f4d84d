import { ChevronDown, ChevronRight, Download, Menu as MenuIcon } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import { Fragment, type ReactNode, useRef } from "react";
import { type CommandName, menusOf } from "../../shared/commands.ts";
import { editors } from "../editor/views.ts";
import { t } from "../messages.ts";
import { runCommand } from "../state/commands.ts";
import { useCommand } from "./command-button.tsx";

const MENUS = menusOf();

function Item({ name, choose }: { name: CommandName; choose(name: CommandName): void }): ReactNode {
  const { label, keys, enabled } = useCommand(name);
  return (
    <Menu.Item className="menu-item" disabled={!enabled} onSelect={() => choose(name)}>
      {label}
      {keys && <kbd>{keys}</kbd>}
    </Menu.Item>
  );
}

/** A command runs once its menu has closed, so that it can move the focus. */
function Dropdown({
  trigger,
  items,
}: {
  trigger: ReactNode;
  items(choose: (name: CommandName) => void): ReactNode;
}): ReactNode {
  const chosen = useRef<CommandName>(undefined);
  const run = (event: Event): void => {
    if (!chosen.current) return;
    event.preventDefault();
    editors.target?.focus();
    runCommand(chosen.current);
    chosen.current = undefined;
  };
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger asChild>{trigger}</Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="menu" align="end" sideOffset={4} onCloseAutoFocus={run}>
          {items((name) => {
            chosen.current = name;
          })}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

export function ExportMenu(): ReactNode {
  const exports = MENUS.get("File")?.filter(({ name }) => name.startsWith("export")) ?? [];
  return (
    <Dropdown
      trigger={
        <button type="button" className="primary">
          <Download />
          {t("export.menu")}
          <ChevronDown />
        </button>
      }
      items={(choose) => exports.map(({ name }) => <Item key={name} name={name} choose={choose} />)}
    />
  );
}

/** In a browser, this stands for the native menus. */
export function MainMenu(): ReactNode {
  return (
    <Dropdown
      trigger={
        <button type="button" className="tool" aria-label={t("menu.title")}>
          <MenuIcon />
        </button>
      }
      items={(choose) =>
        [...MENUS].map(([menu, commands]) => (
          <Menu.Sub key={menu}>
            <Menu.SubTrigger className="menu-item">
              {t(`menu.${menu}`)}
              <ChevronRight />
            </Menu.SubTrigger>
            <Menu.Portal>
              <Menu.SubContent className="menu">
                {commands.map(({ name, starts }) => (
                  <Fragment key={name}>
                    {starts && <Menu.Separator className="menu-rule" />}
                    <Item name={name} choose={choose} />
                  </Fragment>
                ))}
              </Menu.SubContent>
            </Menu.Portal>
          </Menu.Sub>
        ))
      }
    />
  );
}
