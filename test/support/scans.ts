import { deflateSync } from "node:zlib";
import { fromRaster } from "../../main/formats/pdf/pixels/sharp.ts";
import { pdfOf } from "./fixtures.ts";
import { render } from "./inspect.ts";

/** A page as a sharp image, to be degraded further. */
export async function imageOf(content, dpi = 150, size = undefined) {
  return fromRaster(await render(await pdfOf(content, undefined, size), dpi / 72));
}

/** A PDF whose page is the image. `over` is drawn on top. */
export async function scanOf(image, { dpi = 150, quality = 0, over = "" } = {}) {
  const { data, info } = await image.removeAlpha().toColourspace("srgb").raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const bytes = quality
    ? await fromRaster({ data, width, height, channels: 3 }).jpeg({ quality }).toBuffer()
    : deflateSync(data);
  const entries = {
    Subtype: "Image",
    Width: width,
    Height: height,
    ColorSpace: "DeviceRGB",
    BitsPerComponent: 8,
    Filter: quality ? "DCTDecode" : "FlateDecode",
  };
  const size = [width, height].map((side) => (72 * side) / dpi);
  return pdfOf(
    `q ${size[0]} 0 0 ${size[1]} 0 0 cm /scan Do Q\n${over}`,
    ({ context, resource }) => resource("XObject", "scan", context.stream(bytes, entries)),
    size,
  );
}

/** Changes each pixel, with a seeded random number to hand. */
export async function spoiled(image, change) {
  const { data, info } = await image.removeAlpha().raw().toBuffer({ resolveWithObject: true });
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const out = new Uint8ClampedArray(data.length);
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    const x = (pixel % info.width) / info.width;
    const y = Math.floor(pixel / info.width) / info.height;
    const chance = random();
    for (let channel = 0; channel < 3; channel++)
      out[3 * pixel + channel] = change(data[3 * pixel + channel], { x, y, chance, channel, pixel });
  }
  return fromRaster({ data: new Uint8Array(out.buffer), width: info.width, height: info.height, channels: 3 });
}
