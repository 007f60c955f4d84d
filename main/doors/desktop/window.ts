import { join } from "node:path";
import { BrowserWindow, dialog, Menu, nativeTheme, type Session } from "electron";
import { builtFile } from "../../support/folders.ts";
import { textMenu } from "./menus.ts";
import { t } from "./messages.ts";
import { ORIGIN } from "./names.ts";

const CLOSING = { retryMs: 100, patienceMs: 5000 };
/** A page that crashes again this soon would probably go on crashing. */
const RELAPSE_MS = 20_000;

let only: BrowserWindow | undefined;

/** For what the window itself asks for. */
export const theWindow = (): BrowserWindow => only as BrowserWindow;

export function raiseWindow(): void {
  if (only?.isMinimized()) only.restore();
  only?.focus();
}

/** Asks whether to give up. The first button is the safe one. */
async function insists(window: BrowserWindow, question: "unsaved" | "crashing"): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: "warning",
    message: t(`desktop.${question}`),
    detail: t(`desktop.${question}.detail`),
    buttons: [t(`desktop.${question}.stay`), t(`desktop.${question}.leave`)],
    defaultId: 0,
    cancelId: 0,
    noLink: true,
  });
  return response === 1;
}

/** The page refuses to unload while an edit is on its way to the store. */
function closeWhenStored(window: BrowserWindow): void {
  let since: number | undefined;
  window.webContents.on("will-prevent-unload", async () => {
    since ??= Date.now();
    if (Date.now() - since < CLOSING.patienceMs) return void setTimeout(() => only?.close(), CLOSING.retryMs);
    since = undefined;
    if (await insists(window, "unsaved")) only?.destroy();
  });
}

function reloadAfterCrash(window: BrowserWindow): void {
  let last = 0;
  window.webContents.on("render-process-gone", async (_event, { reason }) => {
    if (reason === "clean-exit") return;
    const relapsed = Date.now() - last < RELAPSE_MS;
    if (relapsed && (await insists(window, "crashing"))) return only?.destroy();
    last = Date.now();
    // Navigating from within this event can crash the main process.
    setTimeout(() => only?.reload());
  });
}

export function openWindow(session: Session): void {
  const window = new BrowserWindow({
    name: "main",
    windowStatePersistence: true,
    title: "Interline",
    icon: builtFile("icon.png"),
    width: 1400,
    height: 900,
    minWidth: 800,
    minHeight: 500,
    // The page's own background, until it has painted.
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#1f2227" : "#fff",
    webPreferences: {
      session,
      preload: join(import.meta.dirname, "preload.cjs"),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  });
  only = window;
  window.on("closed", () => {
    only = undefined;
  });
  const page = window.webContents;
  page.setWindowOpenHandler(() => ({ action: "deny" }));
  page.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
  page.on("will-navigate", (event) => event.preventDefault());
  page.on("context-menu", (_event, clicked) => {
    const items = textMenu(clicked);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window, frame: clicked.frame ?? undefined });
  });
  closeWhenStored(window);
  reloadAfterCrash(window);
  void window.loadURL(`${ORIGIN}/`);
}
