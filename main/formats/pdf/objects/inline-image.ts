import { type PDFContext, type PDFDict, PDFRawStream } from "@cantoo/pdf-lib";
import { Name, type Operand, syntaxOf } from "./content.ts";
import { at, dictOf, key, nameAt, parseObject } from "./objects.ts";

const KEYS: Record<string, string> = {
  BPC: "BitsPerComponent",
  CS: "ColorSpace",
  D: "Decode",
  DP: "DecodeParms",
  F: "Filter",
  H: "Height",
  IM: "ImageMask",
  I: "Interpolate",
  W: "Width",
};
const VALUES: Record<string, string> = {
  G: "DeviceGray",
  RGB: "DeviceRGB",
  CMYK: "DeviceCMYK",
  I: "Indexed",
  AHx: "ASCIIHexDecode",
  A85: "ASCII85Decode",
  LZW: "LZWDecode",
  Fl: "FlateDecode",
  RL: "RunLengthDecode",
  CCF: "CCITTFaxDecode",
  DCT: "DCTDecode",
};

function spelledOut(operand: Operand): Operand {
  if (Array.isArray(operand)) return operand.map(spelledOut);
  return operand instanceof Name && Object.hasOwn(VALUES, operand.value) ? new Name(VALUES[operand.value]) : operand;
}

/** An inline image as an image object, so that the rest of the code knows only one kind. */
export function inlineImage(
  context: PDFContext,
  [entries, data]: Operand[],
  resources: PDFDict | undefined,
): PDFRawStream {
  const full = new Map<string, Operand>([["Subtype", new Name("Image")]]);
  for (const [name, value] of entries as Map<string, Operand>)
    full.set(Object.hasOwn(KEYS, name) ? KEYS[name] : name, spelledOut(value));
  const dict = dictOf(parseObject(context, syntaxOf(full))) as PDFDict;
  const named = at(resources, "ColorSpace", nameAt(dict, "ColorSpace") ?? "");
  if (named) dict.set(key("ColorSpace"), named);
  return PDFRawStream.of(dict, Buffer.from(data as string, "latin1"));
}
