import { extname } from "node:path";
import { app, dialog, type FileFilter, nativeTheme } from "electron";
import { dataFolder } from "../../support/folders.ts";
import type { Desktop } from "../host/host.ts";
import type { AppMenus } from "./app-menus.ts";
import { t } from "./messages.ts";
import { outsideData } from "./paths.ts";
import { theWindow } from "./window.ts";

const fileFilter = (name: string, extensions: string[]): FileFilter => ({ name, extensions });

/** What the host asks of the system. */
export function desktopOf(menus: AppMenus): Desktop {
  return {
    async choose(what, endings) {
      const { filePaths } = await dialog.showOpenDialog(
        theWindow(),
        what === "folder"
          ? { properties: ["openDirectory", "createDirectory"] }
          : { properties: ["openFile"], filters: [fileFilter(t("desktop.documents"), endings)] },
      );
      return filePaths[0];
    },
    async chooseOutput(suggested) {
      const ending = extname(suggested);
      const { canceled, filePath } = await dialog.showSaveDialog(theWindow(), {
        defaultPath: outsideData(suggested, dataFolder(), app.getPath("documents")),
        filters: [fileFilter(ending.slice(1).toUpperCase(), [ending.slice(1)])],
        properties: ["createDirectory", "showOverwriteConfirmation"],
      });
      return canceled ? undefined : filePath;
    },
    opened: (path) => app.addRecentDocument(path),
    // The system's list cannot lose a single entry.
    forgotten: () => app.clearRecentDocuments(),
    prefers({ theme = "system", keys }) {
      nativeTheme.themeSource = theme;
      menus.show(keys);
    },
    enable: (commands) => menus.enable(commands),
  };
}
