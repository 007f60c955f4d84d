import { Failure } from "../../../shared/errors.ts";
import { type Raster, toGrey } from "../../formats/pdf/pixels/raster.ts";
import { openImage, toRaster } from "../../formats/pdf/pixels/sharp.ts";
import { LINE_HEIGHT } from "./levels.ts";
import { WIDEST_LINE } from "./sequence-translator.ts";

/** An image is not scaled to fit, since the model would not know its pixels afterwards. */
export async function readLine(bytes: Uint8Array): Promise<Raster> {
  const unfit = (reason: string): Failure =>
    new Failure("unreadable", `this model takes one image of a line, ${LINE_HEIGHT} pixels high, but ${reason}`);
  const open = () => openImage(bytes).autoOrient();
  const { autoOrient: size, pages = 1 } = await (async () => open().metadata())().catch(() => {
    throw unfit("this is no image");
  });
  if (pages > 1) throw unfit(`this has ${pages} pages`);
  if (size.height !== LINE_HEIGHT) throw unfit(`this is ${size.height} pixels high`);
  if (size.width > WIDEST_LINE)
    throw new Failure("limit", `the line is more than ${WIDEST_LINE.toLocaleString("en")} pixels wide`);
  return toGrey(await toRaster(open().flatten({ background: "white" }), 3));
}
