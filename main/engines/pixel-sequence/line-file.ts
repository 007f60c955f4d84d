import { Failure } from "../../../shared/errors.ts";
import { type Raster, toGrey } from "../../formats/pdf/pixels/raster.ts";
import { openImage, toRaster } from "../../formats/pdf/pixels/sharp.ts";
import { LINE_HEIGHT } from "./levels.ts";
import { WIDEST_LINE } from "./sequence-translator.ts";

/** An image is not scaled to fit, since the model would not know its pixels afterwards. */
export async function readLine(bytes: Uint8Array): Promise<Raster> {
  const open = () => openImage(bytes).autoOrient();
  const { autoOrient: size, pages = 1 } = await (async () => open().metadata())().catch(() => {
    throw new Failure("lineNotImage", { height: LINE_HEIGHT });
  });
  if (pages > 1) throw new Failure("lineHasPages", { height: LINE_HEIGHT, pages });
  if (size.height !== LINE_HEIGHT) throw new Failure("lineHeight", { height: LINE_HEIGHT, found: size.height });
  if (size.width > WIDEST_LINE) throw new Failure("lineTooWide", { most: WIDEST_LINE });
  return toGrey(await toRaster(open().flatten({ background: "white" }), 3));
}
