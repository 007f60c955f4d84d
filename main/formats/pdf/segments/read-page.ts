import type { Page } from "../page.ts";
import type { AnnotationText } from "../read/annotation-texts.ts";
import type { PageReading } from "../read/page-reader.ts";

/** A page as it was read and arranged, without its drawing, which can be derived again. */
export interface ReadPage {
  page: Page;
  reading: Omit<PageReading, "page" | "drawing">;
  annotations: AnnotationText[];
  /** On a page in the target language, figures and labels are in it too, though they are too short to show it. */
  inTarget: boolean;
}
