import { Menu } from "electron";
import { COMMANDS, type CommandName } from "../../../shared/commands.ts";
import type { Preferences } from "../../../shared/work.ts";
import { menuBar } from "./menus.ts";
import { t } from "./messages.ts";

/** The system's menu bar, kept in step with the user's shortcuts and with what the window can do. */
export class AppMenus {
  readonly #run: (name: CommandName) => void;
  #shownKeys: string | undefined;
  #enabled: string[] = [];

  constructor(run: (name: CommandName) => void) {
    this.#run = run;
  }

  show(keys: Preferences["keys"] = {}): void {
    // Replacing the menus would close one that is open.
    if (this.#shownKeys === JSON.stringify(keys)) return;
    this.#shownKeys = JSON.stringify(keys);
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuBar(keys, process.platform === "darwin", t, this.#run)));
    this.enable(this.#enabled);
  }

  /** Greys out all others. */
  enable(commands: string[]): void {
    this.#enabled = commands;
    for (const name of Object.keys(COMMANDS)) {
      const item = Menu.getApplicationMenu()?.getMenuItemById(name);
      if (item) item.enabled = commands.includes(name);
    }
  }
}
