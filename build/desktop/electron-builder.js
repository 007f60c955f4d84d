// biome-ignore-all lint/suspicious/noTemplateCurlyInString: electron-builder fills in its own macros.
// What `npm run package` makes. Each system packages for itself, since npm installs only its own native libraries.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { APP_ID } from "../../main/doors/desktop/names.ts";
import { shipVisualCpp } from "./visual-cpp.js";

const HERE = "build/desktop";
const WASM_SHARP = "!node_modules/{@img/sharp-wasm32,@emnapi}{,/**}";
const isSigned = !!process.env.CSC_LINK;

/**
 * Each system gets a whole list: one of exclusions alone would begin by including the entire project.
 * @param {string[]} more
 */
const filesFor = (...more) => [
  "dist/**",
  "models/embedded/**",
  "models/README.md",
  "LICENSE",
  "THIRD-PARTY-NOTICES.md",
  // Electron is the app's Node.
  "!node_modules/node-{bin-darwin,linux,win}-*{,/**}",
  "!**/*.map",
  ...more,
];

/** @param {string} name */
const command = (name) => [{ from: `${HERE}/bin/${name}`, to: `bin/${name}` }];

export default {
  appId: APP_ID,
  productName: "Interline",
  copyright: "MIT licence",
  icon: "renderer/icon.svg",
  directories: { output: "release", buildResources: HERE },
  artifactName: "Interline-${version}-${os}-${arch}.${ext}",
  extraMetadata: { desktopName: "interline-desktop.desktop" },
  // No update feed is written, and nothing is uploaded.
  publish: null,
  // Every native library is prebuilt for Node-API.
  npmRebuild: false,
  allowMissingDependencies: false,

  // Engines, their threads and native libraries load real files: see main/support/folders.ts.
  asarUnpack: ["dist/**", "!dist/desktop{,/**}", "models/**", "node_modules/**"],
  /**
   * Node learns from a manifest that the unpacked files are modules. Electron's own must stay in the sealed archive.
   * @param {{appOutDir: string, electronPlatformName: string, packager: {getResourcesDir(folder: string): string}}} context
   */
  afterPack({ appOutDir, packager, electronPlatformName }) {
    const unpacked = join(packager.getResourcesDir(appOutDir), "app.asar.unpacked");
    copyFileSync("package.json", join(unpacked, "package.json"));
    if (electronPlatformName === "win32") shipVisualCpp(unpacked, join(process.env.SystemRoot ?? "", "System32"));
  },

  electronFuses: {
    // The engines and the command line are this binary run as Node.
    runAsNode: true,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    // There are no cookies, and macOS would ask for the keychain.
    enableCookieEncryption: false,
  },

  linux: {
    target: ["deb", "tar.gz"],
    // `interline` is the command line.
    executableName: "interline-desktop",
    syncDesktopName: true,
    category: "Office",
    maintainer: "Interline",
    mimeTypes: ["application/pdf"],
    // See main/doors/desktop/sharp.ts.
    files: filesFor("!node_modules/@img/sharp-{,libvips-}linux*{,/**}", "!node_modules/@napi-rs/*-musl{,/**}"),
    extraResources: command("interline"),
  },
  deb: { fpm: [`${HERE}/bin/interline-deb=/usr/bin/interline`] },

  mac: {
    target: "dmg",
    // What ONNX Runtime's library is built for.
    minimumSystemVersion: "14.0",
    category: "public.app-category.productivity",
    fileAssociations: [{ ext: "pdf", name: "PDF document", role: "Viewer", rank: "Alternate" }],
    // Apple silicon runs nothing unsigned, and a hardened app loads only libraries of its own team, which "-" lacks.
    ...(isSigned ? {} : { identity: "-" }),
    hardenedRuntime: isSigned,
    entitlements: `${HERE}/entitlements.plist`,
    entitlementsInherit: `${HERE}/entitlements.plist`,
    files: filesFor(WASM_SHARP),
    extraResources: command("interline"),
  },

  win: { target: "nsis", files: filesFor(WASM_SHARP), extraResources: command("interline.cmd") },
  nsis: { oneClick: false, differentialPackage: false, include: `${HERE}/installer.nsh` },
};
