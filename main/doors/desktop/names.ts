/** Windows ties the task bar's recent documents to the installer's shortcut by this. */
export const APP_ID = "app.interline.desktop";
export const SCHEME = "interline";
export const ORIGIN = `${SCHEME}://window`;
export const GRANT_CHANNEL = "grant";
