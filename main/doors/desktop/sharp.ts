import { createRequire, registerHooks } from "node:module";

// The build puts this file in the place of the package "sharp".

/** On Linux, sharp's GLib and Electron's crash each other. Denied its native library, sharp takes its WebAssembly one. */
const detour =
  process.versions.electron && process.platform === "linux"
    ? registerHooks({
        resolve(specifier, context, next) {
          if (specifier.startsWith("@img/sharp-linux")) throw new Error(`${specifier} is not safe inside Electron`);
          return next(specifier, context);
        },
      })
    : undefined;

export default createRequire(import.meta.url)("sharp");

detour?.deregister();
