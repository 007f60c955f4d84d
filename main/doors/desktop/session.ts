import { type Session, session } from "electron";
import { ORIGIN } from "./names.ts";

const OWN = [`${ORIGIN}/`, `blob:${ORIGIN}/`, "data:"];

/** Has no permissions and no network. Its name lacks `persist:`, so Chromium keeps all of it in memory. */
export function offlineSession(): Session {
  const own = session.fromPartition("window", { cache: false });
  own.setSpellCheckerEnabled(false);
  own.setPermissionCheckHandler(() => false);
  own.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  own.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !OWN.some((start) => url.startsWith(start)) }));
  return own;
}
