import { extname } from "node:path";

export type ImageFormat = "png" | "jpeg" | "webp" | "tiff";

const BY_ENDING: Record<string, ImageFormat> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".webp": "webp",
  ".tif": "tiff",
  ".tiff": "tiff",
};

export const IMAGE_ENDINGS = Object.keys(BY_ENDING).map((ending) => ending.slice(1));

export function imageFormatOf(path: string): ImageFormat | undefined {
  return BY_ENDING[extname(path).toLowerCase()];
}
