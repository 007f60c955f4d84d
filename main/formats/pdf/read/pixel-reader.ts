import type { Joiner } from "../arrange/passage.ts";
import type { Eraser } from "../write/images.ts";
import type { Looker } from "./page-reader.ts";

/** What reading and writing printed pages needs of a model. */
export interface PixelReader {
  look: Looker;
  erase: Eraser;
  /** How many pages can be read at once. */
  workers: number;
  /** Changes whenever the same pixels could be read otherwise. */
  stamp: string;
  joinerFor(language: string): Joiner;
}
