import { type PDFContext, PDFRawStream } from "@cantoo/pdf-lib";
import { Failure } from "../../../../shared/errors.ts";
import { UNIT_SQUARE } from "../../../../shared/geometry.ts";
import { enforce } from "../../../../shared/limits.ts";
import { excerpt } from "./excerpt.ts";
import {
  at,
  decoded,
  dictOf,
  entriesOf,
  filtersOf,
  isTrueAt,
  itemsAt,
  nameOf,
  numberAt,
  numbersAt,
} from "./objects.ts";

/** What another thread needs to decode an image, without its masks. */
export interface ImageRecipe {
  width: number;
  height: number;
  /** `png` is deflated with PNG's row filters; `pdf` is a page that shows the image, for pdf.js. */
  encoding: "jpeg" | "deflate" | "png" | "pdf";
  bytes: Uint8Array;
  channels: 1 | 3;
  bilevel: boolean;
  /** Whether the pixels come out as stored, so that the image's own colour space still describes them. */
  stored: boolean;
  /** Whether stored pixels show with 0 as white. */
  inverted: boolean;
  lossy: boolean;
  storedSize: number;
}

function plainChannels(image: PDFRawStream): number | undefined {
  const [family, parameter] = itemsAt(image, "ColorSpace");
  const counts: Record<string, number | undefined> = {
    DeviceGray: 1,
    CalGray: 1,
    DeviceRGB: 3,
    CalRGB: 3,
    ICCBased: numberAt(parameter, "N"),
  };
  return isTrueAt(image, "ImageMask") ? 1 : counts[nameOf(family) ?? ""];
}

/** Office copiers deflate their JPEGs once more. */
export function isPlainJpeg(image: PDFRawStream): boolean {
  return (
    /^(?:(?:Flate|ASCII85)Decode,)?DCTDecode$/.test(filtersOf(image).join()) &&
    !itemsAt(image, "DecodeParms").some(dictOf)
  );
}

export async function recipeFor(context: PDFContext, image: PDFRawStream): Promise<ImageRecipe> {
  const width = numberAt(image, "Width") ?? 0;
  const height = numberAt(image, "Height") ?? 0;
  if (width < 1 || height < 1) throw new Failure("imageWithoutSize");
  const filter = filtersOf(image).join();
  const plain = plainChannels(image);
  const decode = numbersAt(image, "Decode");
  const bits = isTrueAt(image, "ImageMask") ? 1 : numberAt(image, "BitsPerComponent");
  const inverted = plain === 1 && decode.join() === "1,0";
  const stored = (plain === 1 || plain === 3) && (inverted || decode.every((value, index) => value === index % 2));
  const [parameters] = itemsAt(image, "DecodeParms");
  const predictor = numberAt(parameters, "Predictor") ?? 1;
  const rowsMatch = numberAt(parameters, "Columns") === width && (numberAt(parameters, "Colors") ?? 1) === plain;
  const deflated = predictor === 1 ? "deflate" : predictor >= 10 && rowsMatch ? "png" : undefined;
  const direct =
    !stored || bits !== 8 ? undefined : isPlainJpeg(image) ? "jpeg" : filter === "FlateDecode" ? deflated : undefined;
  const bilevel = bits === 1 && plain !== 3;
  enforce(direct || (bilevel && stored) ? "pixels" : "wholePixels", width * height);
  const common = {
    width,
    height,
    channels: plain === 1 && stored ? 1 : 3,
    bilevel: bilevel && stored,
    stored,
    inverted,
    lossy: /DCT|JPX/.test(filter),
    storedSize: image.contents.length,
  } as const;
  // The contents are a view of the whole file, all of which would be copied to the other thread.
  if (direct)
    return { ...common, encoding: direct, bytes: new Uint8Array(decoded(image, filtersOf(image).slice(0, -1))) };
  const asStored = stored ? { ColorSpace: plain === 1 ? "DeviceGray" : "DeviceRGB", BitsPerComponent: bits } : {};
  const entries = {
    ...entriesOf(image.dict, ["SMask", "Mask", "OC", "Metadata", ...(stored ? ["ImageMask", "Decode"] : [])]),
    ...asStored,
  };
  const bare = context.register(context.stream(image.contents, entries));
  const bytes = await excerpt(context, {
    box: UNIT_SQUARE,
    content: "/I Do",
    resources: context.obj({ XObject: { I: bare } }),
  });
  return { ...common, encoding: "pdf", bytes };
}

/** The images that say where an image shows, by their key in it. */
export function masksOf(image: PDFRawStream): [string, PDFRawStream][] {
  return ["Mask", "SMask"].flatMap((name): [string, PDFRawStream][] => {
    const mask = at(image, name);
    return mask instanceof PDFRawStream ? [[name, mask]] : [];
  });
}
