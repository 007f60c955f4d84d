/** What lets the bilingual table be read again. Word and LibreOffice keep all of it, and show none of it. */
import type { Row } from "./bitext.ts";

export const STATUS_NAMES: Record<Row["status"], string> = {
  draft: "Draft",
  edited: "Edited",
  confirmed: "Confirmed",
  approved: "Approved",
  kept: "Left as is",
};

/** The custom properties that hold these fields of a `Bitext`. */
export const TABLE_PROPERTIES = {
  name: "Interline document",
  to: "Interline target",
  digest: "Interline digest",
  id: "Interline export",
} as const;

/** Each tag is a character style: Tag1 for styled words, and Fixed2 for a fixed item. */
export const TAG_STYLE = /^(Tag|Fixed)(\d+)$/;

/** A bookmark names each row's segment. Work that belongs to no segment has another kind of id, and gets none. */
export const bookmarkOf = (id: string): string | undefined =>
  /^[\dr.]{1,30}$/.test(id) ? `segment_${id.replaceAll(".", "_")}` : undefined;

export const idOfBookmark = (name: string): string | undefined =>
  /^segment_(\w+)$/.exec(name)?.[1].replaceAll("_", ".");
