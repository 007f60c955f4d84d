import type { ReactNode } from "react";
import { spellTag, type Tag, tagsOf } from "../../shared/markup.ts";
import type { Entry } from "../../shared/review.ts";
import { applyTag } from "../editor/tags.ts";
import { editTarget } from "../editor/views.ts";
import { useCommand } from "../frame/command-button.tsx";
import { t } from "../messages.ts";
import { TaggedText } from "./tagged-text.tsx";

/** The source's styles and fixed items, to be put into the translation. */
export function Tags({ entry }: { entry: Entry }): ReactNode {
  const { keys } = useCommand("insertTag");
  const tags = new Map(tagsOf(entry.source).flatMap((tag) => (tag.kind === "close" ? [] : [[spellTag(tag), tag]])));
  const sample = (tag: Tag): string => spellTag(tag) + (tag.kind === "open" ? t("tags.sample") : "");
  if (tags.size === 0) return null;
  return (
    <section className="tags" aria-label={t("tags.title")}>
      <h2>
        {t("tags.title")} <kbd>{keys}</kbd>
      </h2>
      {[...tags].map(([key, tag]) => (
        <button
          key={key}
          type="button"
          aria-label={t(tag.kind === "atom" ? "tags.insertItem" : "tags.applyStyle", { number: tag.id })}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => editTarget((state) => applyTag(state, tag, entry))}
        >
          <TaggedText text={sample(tag)} labels={entry.labels} />
        </button>
      ))}
    </section>
  );
}
