import { execFile } from "node:child_process";
import { promisify } from "node:util";

export interface ProxySettings {
  httpProxy?: string;
  httpsProxy?: string;
  /** Hosts that are reached directly, separated by commas. */
  noProxy?: string;
}

const WINDOWS_KEY = "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Internet Settings";
const ANSWER_MS = 5000;

const addressOf = (host?: string, port?: string): string | undefined =>
  host && port !== "0" ? `${host.includes("://") ? "" : "http://"}${host}${port ? `:${port}` : ""}` : undefined;

/** From `reg query`. The server is one address, or a list such as `http=a:80;https=b:443`. */
export function windowsProxy(listing: string): ProxySettings {
  const setting = (name: string) => new RegExp(`^\\s*${name}\\s+REG_\\w+ +(.*\\S)`, "m").exec(listing)?.[1];
  if (Number(setting("ProxyEnable")) !== 1) return {};
  const servers = setting("ProxyServer")?.split(";") ?? [];
  const serverFor = (scheme: string) =>
    addressOf(servers.find((each) => each.startsWith(`${scheme}=`) || !each.includes("="))?.replace(/^\w+=/, ""));
  return {
    httpProxy: serverFor("http"),
    httpsProxy: serverFor("https"),
    noProxy: setting("ProxyOverride")?.replaceAll(";", ","),
  };
}

/** From `scutil --proxy`. */
export function macProxy(listing: string): ProxySettings {
  const setting = (name: string) => new RegExp(`^\\s*${name} : (\\S+)`, "m").exec(listing)?.[1];
  const serverFor = (scheme: string) =>
    setting(`${scheme}Enable`) === "1" ? addressOf(setting(`${scheme}Proxy`), setting(`${scheme}Port`)) : undefined;
  const exceptions = /ExceptionsList : <array> \{([^}]*)/.exec(listing)?.[1].match(/(?<= : )\S+/g);
  return { httpProxy: serverFor("HTTP"), httpsProxy: serverFor("HTTPS"), noProxy: exceptions?.join() };
}

/** From `gsettings list-recursively`. */
export function gnomeProxy(listing: string): ProxySettings {
  const setting = (name: string) =>
    new RegExp(`^org.gnome.system.proxy${name} (.*)`, "m").exec(listing)?.[1].replace(/^@as|['[\] ]/g, "");
  if (setting(" mode") !== "manual") return {};
  const serverFor = (scheme: string) => addressOf(setting(`.${scheme} host`), setting(`.${scheme} port`));
  return { httpProxy: serverFor("http"), httpsProxy: serverFor("https"), noProxy: setting(" ignore-hosts") };
}

async function desktopProxy(): Promise<ProxySettings> {
  const listing = (program: string, ...args: string[]): Promise<string> =>
    promisify(execFile)(program, args, { timeout: ANSWER_MS, windowsHide: true }).then(
      ({ stdout }) => stdout,
      () => "",
    );
  if (process.platform === "win32") return windowsProxy(await listing("reg", "query", WINDOWS_KEY));
  if (process.platform === "darwin") return macProxy(await listing("scutil", "--proxy"));
  return gnomeProxy(await listing("gsettings", "list-recursively", "org.gnome.system.proxy"));
}

/** The proxy that the environment names, or else the system's settings, which an app started by a click depends on. */
export async function systemProxy(): Promise<ProxySettings> {
  const variable = (name: string) => process.env[name] || process.env[name.toUpperCase()];
  const [httpProxy, httpsProxy] = ["http_proxy", "https_proxy"].map((name) => addressOf(variable(name)));
  if (httpProxy || httpsProxy) return { httpProxy, httpsProxy, noProxy: variable("no_proxy") };
  const desktop = await desktopProxy();
  return { ...desktop, noProxy: [desktop.noProxy, variable("no_proxy")].filter(Boolean).join() };
}
