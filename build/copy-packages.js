// Copies into dist/ the few files that are needed of some large packages, so that users need not install those.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { sep } from "node:path";

const USUAL_CUTS = /^(?:400Regular|700Bold).*\.ttf$/;
const FONT_FAMILIES = [
  ...["arimo", "carlito", "cousine", "tinos"],
  ...["noto-naskh-arabic", "noto-sans-arabic", "noto-sans-devanagari", "noto-serif-devanagari"],
];
const ALWAYS = /^(?:package\.json$|(?:THIRD_PARTY_)?LICENSE)/;

/** @type {Record<string, RegExp>} */
const NEEDED = {
  ...Object.fromEntries(FONT_FAMILIES.map((family) => [`@expo-google-fonts/${family}`, USUAL_CUTS])),
  "@expo-google-fonts/sarabun": /^(?:300Light|400Regular|700Bold).*\.ttf$/,
  "dejavu-fonts-ttf": /^ttf\/DejaVu(?:Sans|Serif)(?:-Bold|-(?:Bold)?(?:Oblique|Italic))?\.ttf$/,
  "opencc-js": /^dist\/umd\/(?:cn2t\.js|package\.json)$/,
  protobufjs: /^dist\/protobuf\.min\.js$/,
};

/**
 * @param {string} from
 * @param {string} to
 * @param {(file: string) => boolean} isNeeded
 */
function copy(from, to, isNeeded) {
  for (const file of readdirSync(from, { recursive: true, encoding: "utf8" }))
    if (isNeeded(file.replaceAll(sep, "/"))) cpSync(`${from}/${file}`, `${to}/${file}`, { recursive: true });
}

export function copyPackages() {
  rmSync("dist/packages", { recursive: true, force: true });
  for (const [name, needed] of Object.entries(NEEDED))
    copy(`node_modules/${name}`, `dist/packages/${name}`, (file) => needed.test(file) || ALWAYS.test(file));
}

/**
 * The runtime travels inside our package, for this platform alone. As a dependency it would bring those of four others,
 * and its install script would fetch CUDA libraries for everyone who installs us.
 */
export function copyRuntime() {
  const from = "node_modules/onnxruntime-node";
  const to = "dist/onnxruntime";
  const { platform, arch } = process;
  const { version } = JSON.parse(readFileSync(`${from}/package.json`, "utf8"));
  const manifest = JSON.stringify({ version, type: "commonjs", license: "MIT", os: [platform], cpu: [arch] });
  if (existsSync(`${to}/package.json`) && readFileSync(`${to}/package.json`, "utf8") === manifest) return;
  rmSync(to, { recursive: true, force: true });
  const needed = new RegExp(`^(?:dist/.*\\.js$|bin/[^/]+/${platform}/${arch}/)`);
  // macOS has the library twice, and links it by its short name.
  const spare = /providers_(?:cuda|tensorrt)|(?:\.\d+){3}\.dylib$/;
  copy(from, to, (file) => needed.test(file) && !spare.test(file));
  writeFileSync(`${to}/package.json`, manifest);
}
