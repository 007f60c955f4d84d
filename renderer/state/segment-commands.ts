import { apply, centreOf, chain, frame, grow, inFrame, invert, transformBox } from "../../shared/geometry.ts";
import { plainText, spellTag, tagsOf } from "../../shared/markup.ts";
import { type Entry, isPersonal } from "../../shared/review.ts";
import { call } from "../link.ts";
import { change, type Field, keyOf, travel, write } from "./editing.ts";
import { following, goToPage, nextOpen, select } from "./navigation.ts";
import { complain, get, here, notify, set, whileBusy } from "./store.ts";

const at = ({ id }: Entry) => ({ ...here(), segment: id });

export const targetOf = (entry: Entry): string => get().typed[keyOf("target", entry.id)] ?? entry.target;
export const fieldOf = (field: Field): HTMLTextAreaElement | null => document.querySelector(`textarea[name=${field}]`);

export function replaceTarget(entry: Entry, target: string): void {
  write("target", entry.id, target, false);
  fieldOf("target")?.focus();
}

/** Puts text in at the cursor, or around the selection. */
export function insert(entry: Entry, before: string, after = ""): void {
  const field = fieldOf("target");
  if (!field) return;
  const inner = after ? field.value.slice(field.selectionStart, field.selectionEnd) : "";
  field.setRangeText(before + inner + after, field.selectionStart, field.selectionEnd, "end");
  replaceTarget(entry, field.value);
}

export function insertTag(entry: Entry): undefined {
  const field = fieldOf("target");
  const present = tagsOf(targetOf(entry)).map(spellTag);
  const tag = tagsOf(entry.source).find((other) => !present.includes(spellTag(other)));
  if (!tag) return notify("The translation has all its tags.");
  const wraps = tag.kind === "open" && field?.selectionStart !== field?.selectionEnd;
  insert(entry, spellTag(tag), wraps ? spellTag({ ...tag, kind: "close" }) : "");
}

export function confirm(entry: Entry): undefined {
  const segment = at(entry);
  const target = targetOf(entry);
  if (!target.trim()) return notify("Write a translation, or leave the segment untranslated.");
  if (entry.status !== "kept") void change(() => call("confirm", { ...segment, target }));
  nextOpen(entry);
}

export function keep(entry: Entry): void {
  void change(() => call("keep", { ...at(entry), kept: entry.status !== "kept" }));
}

export function revert(entry: Entry): undefined {
  const act = (): undefined => void change(() => call("revert", at(entry)));
  if (!isPersonal(entry)) return act();
  const text = "The model’s translation takes the place of yours. Undo brings yours back.";
  set({ dialog: { kind: "ask", title: "Translate this segment again?", text, yes: "Translate again", act } });
}

export function merge(entry: Entry): void {
  const next = following(entry);
  if (next) void change(() => call("merge", { ...at(entry), next: next.id }));
  else notify("No segment follows this one yet.");
}

export function showAlternatives(entry: Entry): void {
  set({ alternatives: { segment: entry.id } });
  call("alternatives", at(entry))
    .catch((error) => complain(error) ?? [])
    .then(
      (targets) => get().alternatives?.segment === entry.id && set({ alternatives: { segment: entry.id, targets } }),
    );
}

/** What is selected in the source and in the translation. */
export function selectedWords(): { source: string; target: string } {
  const target = fieldOf("target");
  const transcript = fieldOf("transcript");
  const within = (field: HTMLTextAreaElement | null): string =>
    field?.value.slice(field.selectionStart, field.selectionEnd) ?? "";
  const selection = getSelection();
  const inSource = selection?.anchorNode?.parentElement?.closest(".source") ? selection.toString() : "";
  return { source: plainText(within(transcript) || inSource).trim(), target: plainText(within(target)).trim() };
}

export async function approve(): Promise<void> {
  const { page, pages } = get();
  const approved = !pages[page - 1]?.approved;
  if (
    pages[page - 1] &&
    (await change(() => call("approve", { ...here(), page, approved }))) &&
    approved &&
    page < pages.length
  )
    goToPage(page + 1);
}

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
  fieldOf("target")?.focus();
  if (!boxing || how === "cancel") return;
  const { page, block, box } = boxing;
  if (block) return void change(() => call("resize", { ...here(), block, box: how === "apply" ? box : undefined }));
  const known = new Set(get().pages[page - 1]?.entries.map(({ id }) => id));
  void whileBusy("Reading the region…", async () => {
    const isMarked = await change(
      () => call("markRegion", { ...here(), page, box: transformBox(box, frame(box.angle)) }),
      true,
    );
    const found = get().pages[page - 1]?.entries.find(({ id }) => !known.has(id));
    if (found) select({ id: found.id, page });
    if (found || !isMarked) return;
    travel("undo");
    notify("All the text in that region has been found already.");
  });
}
