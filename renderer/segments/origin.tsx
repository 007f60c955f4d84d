import { diffWords } from "diff";
import type { ReactNode } from "react";
import { plainText } from "../../shared/markup.ts";
import type { Entry } from "../../shared/review.ts";
import { t } from "../messages.ts";
import { differences } from "./differences.tsx";

function Difference({ from, to }: { from: string; to: string }): ReactNode {
  return <p dir="auto">{differences(diffWords(from, to))}</p>;
}

/** Says where a translation comes from, if the reviewer could not otherwise know. */
export function Origin({ entry: { repairedFrom, earlier, source, target, labels } }: { entry: Entry }): ReactNode {
  return (
    <>
      {repairedFrom !== undefined && (
        <div className="origin">
          <p className="quiet">{t("assistant.repaired")}</p>
          <Difference from={repairedFrom} to={plainText(source, labels)} />
        </div>
      )}
      {earlier !== undefined && (
        <div className="origin">
          <p className="quiet">{t("row.changed")}</p>
          <Difference from={plainText(earlier, labels)} to={plainText(target, labels)} />
        </div>
      )}
    </>
  );
}
