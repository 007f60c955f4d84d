import { EventEmitter } from "node:events";
import type * as Electron from "electron";

/**
 * Stands in for the parts of Electron that main/doors/desktop uses. Each is checked against Electron's own types, and
 * behaves as its documentation says. `system` is the other side: what the app has asked for, and what the user answers.
 */
export const system = {
  locale: "en-US",
  windows: [] as BrowserWindow[],
  menu: null as Menu | null,
  recent: [] as string[],
  dialogs: [] as object[],
  /** The paths that the user picks, and the buttons that they press, in order. */
  answers: [] as (string | number | undefined)[],
  exit: Promise.withResolvers<number | undefined>(),
  serve: undefined as Parameters<Electron.Protocol["handle"]>[1] | undefined,
  filter: undefined as unknown,
  channels: new Map<string, unknown>(),
};

/** Emits an event, and returns whether a listener has prevented its default. */
export function emit(emitter: EventEmitter, name: string, ...details: unknown[]): boolean {
  const event = new Event(name, { cancelable: true });
  emitter.emit(name, event, ...details);
  return event.defaultPrevented;
}

const nothing = (): void => {};

function answerTo(options: object | undefined): string | number | undefined {
  system.dialogs.push(options ?? {});
  return system.answers.shift();
}

export const app = Object.assign(new EventEmitter(), {
  setName: nothing,
  setPath: nothing,
  setAppUserModelId: nothing,
  getPath: (name) => `/home/user/${name}`,
  getLocale: () => system.locale,
  requestSingleInstanceLock: () => true,
  whenReady: async () => {},
  addRecentDocument: (path) => void system.recent.push(path),
  clearRecentDocuments: () => void system.recent.splice(0),
  exit: (code) => system.exit.resolve(code),
  quit(): void {
    if (!emit(app, "will-quit")) system.exit.resolve(0);
  },
  commandLine: { appendSwitch: nothing } as Partial<Electron.CommandLine> as Electron.CommandLine,
} satisfies Partial<Electron.App>);

export const dialog = {
  async showOpenDialog(_window: object, options?: Electron.OpenDialogOptions) {
    const path = answerTo(options);
    return { canceled: !path, filePaths: path ? [String(path)] : [] };
  },
  async showSaveDialog(_window: object, options?: Electron.SaveDialogOptions) {
    const path = answerTo(options);
    return { canceled: !path, filePath: String(path ?? "") };
  },
  async showMessageBox(_window: object, options?: Electron.MessageBoxOptions) {
    return { response: Number(answerTo(options) ?? options?.cancelId), checkboxChecked: false };
  },
  showErrorBox: (title, content) => void system.dialogs.push({ title, content }),
} satisfies Partial<Electron.Dialog>;

type Item = Electron.MenuItemConstructorOptions;

export class Menu implements Pick<Electron.Menu, "popup"> {
  template: Item[] = [];
  popup = nothing;

  static buildFromTemplate(template: Item[]): Menu {
    return Object.assign(new Menu(), { template });
  }

  static setApplicationMenu(menu: Menu): void {
    system.menu = menu;
  }

  static getApplicationMenu(): Menu | null {
    return system.menu;
  }

  getMenuItemById(id: string): Item | null {
    return this.template.flatMap(({ submenu = [] }) => submenu as Item[]).find((item) => item.id === id) ?? null;
  }
}

type WindowMethods = "close" | "destroy" | "focus" | "isMinimized" | "loadURL" | "reload" | "restore";

export class BrowserWindow extends EventEmitter implements Pick<Electron.BrowserWindow, WindowMethods> {
  readonly options: Electron.BrowserWindowConstructorOptions;
  readonly webContents = Object.assign(new EventEmitter(), {
    setWindowOpenHandler: nothing,
    setWebRTCIPHandlingPolicy: nothing,
  } satisfies Partial<Electron.WebContents>);
  address = "";
  /** Whether the page cancels `beforeunload`. */
  isStoring = false;
  isClosed = false;
  minimized = false;
  reloads = 0;
  focus = nothing;

  constructor(options: Electron.BrowserWindowConstructorOptions) {
    super();
    this.options = options;
    system.windows.push(this);
  }

  async loadURL(address: string): Promise<void> {
    this.address = address;
  }

  isMinimized(): boolean {
    return this.minimized;
  }

  restore(): void {
    this.minimized = false;
  }

  reload(): void {
    this.reloads++;
  }

  close(): void {
    if (!this.isStoring || emit(this.webContents, "will-prevent-unload")) this.destroy();
  }

  destroy(): void {
    this.isClosed = true;
    this.emit("closed");
    if (app.listenerCount("window-all-closed") === 0) app.quit();
  }
}

export const nativeTheme = {
  themeSource: "system" as Electron.NativeTheme["themeSource"],
  shouldUseDarkColors: false,
} satisfies Partial<Electron.NativeTheme>;

export const protocol = { registerSchemesAsPrivileged: nothing } satisfies Partial<Electron.Protocol>;

export const ipcMain = {
  handle: (channel, listener) => void system.channels.set(channel, listener),
} satisfies Partial<Electron.IpcMain>;

const windowSession = {
  setSpellCheckerEnabled: nothing,
  setPermissionCheckHandler: nothing,
  setPermissionRequestHandler: nothing,
  webRequest: {
    onBeforeRequest(listener: unknown) {
      system.filter = listener;
    },
  } as Partial<Electron.WebRequest> as Electron.WebRequest,
  protocol: {
    handle(_scheme, handler) {
      system.serve = handler;
    },
  } as Partial<Electron.Protocol> as Electron.Protocol,
} satisfies Partial<Electron.Session>;

export const session = {
  fromPartition: () => windowSession as Partial<Electron.Session> as Electron.Session,
} satisfies Partial<typeof Electron.session>;
