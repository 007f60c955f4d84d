// A tarball holds one platform's ONNX Runtime. Its manifest says which, so that npm refuses it on any other.
import { readFileSync, writeFileSync } from "node:fs";

const manifest = { ...JSON.parse(readFileSync("package.json", "utf8")), os: [process.platform], cpu: [process.arch] };
writeFileSync("package.json", `${JSON.stringify(manifest, null, 2)}\n`);
