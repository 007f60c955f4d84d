import { Failure } from "../../shared/errors.ts";
import type { TagPair } from "../../shared/resources.ts";
import type { Upload } from "../../shared/review-api.ts";
import { explain } from "../explain.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { whileBusy } from "../state/store.ts";
import { announceChange } from "./projects.ts";

/** A project's glossary or memory for one pair of languages. */
export interface Collection extends TagPair {
  project: string;
  of: "terms" | "units";
}

const MOST_NAMED = 8;

export async function importEntries(collection: Collection, file: Upload): Promise<void> {
  const imported = await whileBusy(t("import.busy", { name: file.name }), () =>
    call("importEntries", { ...collection, file }),
  );
  if (!imported) return;
  const { change, count, skipped, reversed } = imported;
  const causes = [...Map.groupBy(skipped, ({ cause }) => cause)].map(([cause, rows]) => {
    const places = rows.slice(0, MOST_NAMED).map(({ sheet, line }) => (sheet ? `${sheet}!${line}` : line));
    const lines = places.join(", ") + (rows.length > MOST_NAMED ? ", …" : "");
    return t("library.skipped", { cause: explain(new Failure(cause)), count: rows.length, lines });
  });
  const taken =
    collection.of === "terms"
      ? t("library.takenTerms", { count, skipped: skipped.length })
      : t("library.takenUnits", { count });
  const remarks = [...causes, ...(reversed ? [t("library.reversed")] : [])];
  announceChange([taken, ...remarks].join(" "), collection.project, change, remarks.length > 0);
}
