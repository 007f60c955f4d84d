import { excerpt } from "../../main/formats/pdf/objects/excerpt.ts";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { Rewriter } from "../../main/formats/pdf/objects/rewrite.ts";
import { PageReader } from "../../main/formats/pdf/read/page-reader.ts";
import { render } from "../support/inspect.ts";

/** The page without its fonts' text: what is left in the image. */
export async function groundOf(out) {
  const parsed = await openPdf(out);
  const { drawing } = await new PageReader(parsed, "text").read(parsed.pages[0]);
  const { content, resources } = new Rewriter(parsed.context).rewrite(drawing, { glyphs: new Set(drawing.glyphs) });
  return render(await excerpt(parsed.context, { box: parsed.pages[0].box, content, resources: resources.dict }));
}
