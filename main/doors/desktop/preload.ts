import { contextBridge, ipcRenderer, webUtils } from "electron";
import type { Bridge } from "../../../shared/window-api.ts";
import { GRANT_CHANNEL } from "./names.ts";

contextBridge.exposeInMainWorld("interline", {
  async grant(file) {
    // This throws for anything but a File, and a File that the page made up has no path.
    const path = webUtils.getPathForFile(file as File);
    return path ? ipcRenderer.invoke(GRANT_CHANNEL, path) : null;
  },
} satisfies Bridge);
