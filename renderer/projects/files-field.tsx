import { type ReactNode, useRef } from "react";
import type { Upload } from "../../shared/review-api.ts";
import { t } from "../messages.ts";
import { useStore } from "../state/store.ts";
import { uploadOf } from "../state/transfer.ts";

/** A file from a folder is named by its path within that. */
export const uploadsOf = (files: File[]): Promise<Upload[]> =>
  Promise.all(
    files.map(async (file) => ({
      ...(await uploadOf(file)),
      name: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name,
    })),
  );

/** Takes some documents, or those under a folder. */
export function FilesField({
  label,
  shown,
  onChoose,
}: {
  label: string;
  shown: { name: string }[];
  onChoose(files: File[]): void;
}): ReactNode {
  const endings = useStore((state) => state.endings).map((ending) => `.${ending}`);
  const input = useRef<HTMLInputElement>(null);
  const isDocument = ({ name }: File): boolean =>
    !/^(?:\.|~\$)/.test(name) && endings.some((ending) => name.toLowerCase().endsWith(ending));
  const choose = (isFolder: boolean): void => {
    if (!input.current) return;
    Object.assign(input.current, { webkitdirectory: isFolder, value: "" }).click();
  };
  return (
    <fieldset className="bar" aria-label={label}>
      <span className="quiet">{label}</span>
      <b>{t("files.count", { count: shown.length, name: shown[0]?.name ?? "" })}</b>
      <span className="spacer" />
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={endings.join()}
        onChange={({ target }) =>
          onChoose([...(target.files ?? [])].filter((file) => !target.webkitdirectory || isDocument(file)))
        }
      />
      <button type="button" onClick={() => choose(false)}>
        {t("files.choose")}
      </button>
      <button type="button" onClick={() => choose(true)}>
        {t("files.chooseFolder")}
      </button>
    </fieldset>
  );
}

export function PasswordField({ value, onChange }: { value: string; onChange(value: string): void }): ReactNode {
  return (
    <label className="select">
      <span className="quiet">{t("password.label")}</span>
      <input
        type="password"
        autoComplete="off"
        placeholder={t("batch.passwordHint")}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
