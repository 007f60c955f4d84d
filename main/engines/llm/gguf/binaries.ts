import { existsSync } from "node:fs";
import { join } from "node:path";
import { dataFolder } from "../../../support/folders.ts";

export type Backend = "metal" | "cuda" | "vulkan" | "cpu";

export const isGguf = (path: string): boolean => /\.gguf$/i.test(path);

/** The name by which the binaries are added and removed. */
export const LLAMA_CPP = "llama.cpp";
/** Must be that of node-llama-cpp in package.json. */
export const BINARIES_VERSION = "3.22.3";

/** The archives of the packages under @node-llama-cpp. */
export const PACKAGES = {
  "linux-x64": { bytes: 11_894_205, sha256: "179c4b0c187d1c6f66b560fab52404c1b13a8f08505b7fe8ea015626f9b778ce" },
  "linux-x64-vulkan": { bytes: 24_554_329, sha256: "90f2c80d83638216fc38eb76fc794c878f7a78da5e4ea4740f183982059391c2" },
  "linux-x64-cuda": { bytes: 157_073_039, sha256: "5b15124f0e2eb193d9725235806671e74dcd1c3bb3b49014e340d478107bb220" },
  "linux-x64-cuda-ext": {
    bytes: 196_234_186,
    sha256: "94e323d6182cc360c46ed1c79d623470248a8c6c515cb61c4f564bdf678fa373",
  },
  "linux-arm64": { bytes: 7_652_566, sha256: "a7339494d5d34a16bbf8adf0da40a139b21d3d801b33473ea6e7798037db9503" },
  "mac-arm64-metal": { bytes: 5_940_757, sha256: "afd020f904a7dcfd71b04c2e9c876efb253a9590bfe6571057a6b81c2b8749eb" },
  "mac-x64": { bytes: 11_925_610, sha256: "1a7f61f2dda9b56884b2cf05913af5249eba54c24dea3b3833781db5f7e5be76" },
  "win-x64": { bytes: 11_919_685, sha256: "7b9e9fe861d97b44c4ed4a7b8a5b93a49478d0f8fc45d3e712b87f9308899d2a" },
  "win-x64-vulkan": { bytes: 24_395_907, sha256: "94f549a0e8d7bb4bef5d236c49775da72b8f405885f80569f20f95d185fbd8f0" },
  "win-x64-cuda": { bytes: 152_181_109, sha256: "e7d02193fb14db61f80e0b5bc4fbd1ba41267619f015658be8c1a6aae74302b4" },
  "win-x64-cuda-ext": {
    bytes: 194_868_716,
    sha256: "6025f40052cbb63d1be95b75ba2be4e967020ab5fc2a40ea64187465fec7c353",
  },
  "win-arm64": { bytes: 4_366_144, sha256: "d03a85d51568a6541c26850570377f81cdf0ec56a6d23de7b24904182ad07b74" },
};

export type Package = keyof typeof PACKAGES;

/** None if there is no build for it. The one build for Apple silicon serves the CPU too. */
export function packagesFor(
  backend: Backend,
  platform: string = process.platform,
  arch: string = process.arch,
): Package[] {
  const machine = `${{ darwin: "mac", win32: "win" }[platform] ?? platform}-${arch}`;
  const suffixes = { cpu: [""], metal: ["-metal"], vulkan: ["-vulkan"], cuda: ["-cuda", "-cuda-ext"] };
  return suffixes[machine === "mac-arm64" && backend === "cpu" ? "metal" : backend]
    .map((suffix) => machine + suffix)
    .filter((name): name is Package => Object.hasOwn(PACKAGES, name));
}

export const binariesFolder = (): string => join(dataFolder(), LLAMA_CPP, BINARIES_VERSION);

export const hasPackage = (name: Package): boolean => existsSync(join(binariesFolder(), name));

export function hasBinaries(backend: Backend = "cpu"): boolean {
  const packages = packagesFor(backend);
  return packages.length > 0 && packages.every(hasPackage);
}
