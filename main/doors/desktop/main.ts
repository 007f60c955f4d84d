import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { app, dialog, ipcMain, protocol } from "electron";
import { EXIT_CODES, windowMessageOf } from "../../../shared/errors.ts";
import { dataFolder } from "../../support/folders.ts";
import { Host } from "../host/host.ts";
import { siteOf } from "../host/site.ts";
import { AppMenus } from "./app-menus.ts";
import { desktopOf } from "./desktop.ts";
import { t } from "./messages.ts";
import { APP_ID, GRANT_CHANNEL, ORIGIN, SCHEME } from "./names.ts";
import { pathIn } from "./paths.ts";
import { offlineSession } from "./session.ts";
import { openWindow, raiseWindow } from "./window.ts";

async function run(document: string | undefined): Promise<void> {
  const menus = new AppMenus((name) => host.tell({ type: "command", name }));
  const host = new Host(desktopOf(menus));
  const show = (path: string | undefined): void => {
    if (path) host.show(path);
    raiseWindow();
  };
  show(document);
  app.on("second-instance", (_event, _argv, _folder, data) => show((data as { document?: string } | null)?.document));
  app.on("open-file", (event, path) => {
    event.preventDefault();
    show(path);
  });
  // By now the window has closed, which it does only when its edits are stored.
  app.on("will-quit", (event) => {
    event.preventDefault();
    void host.close().finally(() => app.exit());
  });
  ipcMain.handle(GRANT_CHANNEL, ({ sender, senderFrame }, path: unknown) =>
    senderFrame === sender.mainFrame && senderFrame.origin === ORIGIN && typeof path === "string"
      ? host.grant(path)
      : null,
  );

  await app.whenReady();
  menus.show();
  const session = offlineSession();
  const site = siteOf(host);
  session.protocol.handle(SCHEME, (request) => site.fetch(request));
  openWindow(session);
}

function fail(error: unknown): void {
  dialog.showErrorBox(t("desktop.cannotStart"), windowMessageOf(error, app.getLocale()));
  app.exit(EXIT_CODES.bug);
}

/** Electron holds back `ready` until this module has been evaluated, so all of this comes before it. */
async function start(): Promise<void> {
  const profile = resolve(dataFolder(), "window");
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  app.setName("Interline");
  // The lock lies in this folder, so there is one instance for each store.
  app.setPath("userData", profile);
  const document = pathIn(process.argv, !!process.defaultApp);
  if (!app.requestSingleInstanceLock(document ? { document } : {})) return app.quit();

  if (process.platform === "win32") app.setAppUserModelId(APP_ID);
  // Chromium is to look up no name, not even a proxy's. Models are downloaded by the engine.
  app.commandLine.appendSwitch("host-resolver-rules", "MAP * ~NOTFOUND");
  app.commandLine.appendSwitch("no-proxy-server");
  // Any session would otherwise fetch a dictionary, even with spell checking off.
  app.on("session-created", (session) => session.setSpellCheckerLanguages([]));
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
  ]);
  await run(document);
}

// Awaiting this would wait for `ready`, and `ready` for this.
start().catch(fail);
