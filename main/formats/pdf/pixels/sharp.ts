import sharp, { type Sharp } from "sharp";
import type { Raster } from "./raster.ts";

// Every core already has a worker, and pixels are never wanted twice.
sharp.cache(false);
sharp.concurrency(1);

/** Sizes are checked against our own limits before anything is opened. */
export function openImage(bytes: Uint8Array, page = 0): Sharp {
  return sharp(bytes, { limitInputPixels: false, failOn: "error", ignoreIcc: true, page });
}

export function fromRaster({ data, width, height, channels }: Raster): Sharp {
  return sharp(data, { raw: { width, height, channels }, limitInputPixels: false }).toColourspace(
    channels === 1 ? "b-w" : "srgb",
  );
}

export async function toRaster(image: Sharp, channels: 1 | 3): Promise<Raster> {
  const { data, info } = await image
    .toColourspace(channels === 1 ? "b-w" : "srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels };
}

export function resized(raster: Raster, scale: number): Promise<Raster> {
  const [width, height] = [raster.width, raster.height].map((side) => Math.max(1, Math.round(side * scale)));
  return toRaster(fromRaster(raster).resize(width, height, { fit: "fill", kernel: "cubic" }), raster.channels);
}

export function blurred(raster: Raster, sigma: number): Promise<Raster> {
  return toRaster(fromRaster(raster).blur(sigma), raster.channels);
}
