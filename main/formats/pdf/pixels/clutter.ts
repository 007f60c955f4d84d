import { type Box, heightOf, widthOf } from "../../../../shared/geometry.ts";
import type { Blob } from "./blobs.ts";

/** Where the ink that is not text lies, as tight boxes a few letters wide, so that text can keep clear of any shape. */
export function clutterOf(blobs: Blob[], size: number): Box[] {
  const tile = Math.ceil(2 * size);
  const tiles = new Map<number, Box>();
  for (const { runs } of blobs.filter((blob) => Math.max(widthOf(blob), heightOf(blob)) > 1.5 * size)) {
    for (let at = 0; at < runs.length; at += 3) {
      const top = runs[at];
      const from = runs[at + 1];
      const to = runs[at + 2];
      for (let column = Math.floor(from / tile); column * tile < to; column++) {
        const key = Math.floor(top / tile) * 65_536 + column;
        const piece = {
          left: Math.max(from, column * tile),
          right: Math.min(to, (column + 1) * tile),
          top,
          bottom: top + 1,
        };
        const box = tiles.get(key) ?? piece;
        box.left = Math.min(box.left, piece.left);
        box.right = Math.max(box.right, piece.right);
        box.top = Math.min(box.top, piece.top);
        box.bottom = Math.max(box.bottom, piece.bottom);
        tiles.set(key, box);
      }
    }
  }
  return [...tiles.values()];
}
