import { apply, centreOf, chain, frame, grow, inFrame, invert, transformBox } from "../../shared/geometry.ts";
import type { Entry } from "../../shared/review.ts";
import { editors } from "../editor/views.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { change, travel } from "./editing.ts";
import { select } from "./navigation.ts";
import { get, here, notify, set, whileBusy } from "./store.ts";

export async function startResizing(entry: Entry): Promise<void> {
  const { page } = get();
  const { blocks } = await call("marks", { ...here(), page });
  const block = blocks.find(({ segments }) => segments.includes(entry.id));
  if (block) set({ boxing: { page, box: block.box, block: block.id, resized: block.resized } });
}

/** The box starts on a line that could not be read, or else in the middle of what is in view. */
export async function startMarking(): Promise<void> {
  const { page, document: open } = get();
  const shape = open?.shapes[page - 1];
  const [sheet, pane] = [`.pane.source [data-page="${page}"]`, ".pane.source"].map((name) =>
    document.querySelector(name)?.getBoundingClientRect(),
  );
  if (!shape || !sheet || !pane) return;
  const [unread] = (await call("marks", { ...here(), page })).unread;
  const middle = centreOf({
    ...sheet.toJSON(),
    top: Math.max(sheet.top, pane.top),
    bottom: Math.min(sheet.bottom, pane.bottom),
  });
  const angle = (Math.round((Math.atan2(shape.toView[1], shape.toView[0]) * 180) / Math.PI) + 360) % 360;
  const scale = shape.width / sheet.width;
  const [x, y] = apply(
    chain(invert(shape.toView), frame(angle)),
    (middle[0] - sheet.left) * scale,
    (middle[1] - sheet.top) * scale,
  );
  const box = unread ? grow(inFrame(unread, angle), 2) : grow({ left: x, right: x, top: y, bottom: y }, 80, 14);
  set({ boxing: { page, box: { ...box, angle } } });
}

export function endBoxing(how: "apply" | "reset" | "cancel"): void {
  const { boxing } = get();
  set({ boxing: undefined });
  editors.target?.focus();
  if (!boxing || how === "cancel") return;
  const { page, block, box } = boxing;
  if (block) return void change(() => call("resize", { ...here(), block, box: how === "apply" ? box : undefined }));
  const known = new Set(get().pages[page - 1]?.entries.map(({ id }) => id));
  void whileBusy(t("region.reading"), async () => {
    const isMarked = await change(
      () => call("markRegion", { ...here(), page, box: transformBox(box, frame(box.angle)) }),
      true,
    );
    const found = get().pages[page - 1]?.entries.find(({ id }) => !known.has(id));
    if (found) select({ id: found.id, page });
    if (found || !isMarked) return;
    travel("undo");
    notify(t("region.nothingNew"));
  });
}
