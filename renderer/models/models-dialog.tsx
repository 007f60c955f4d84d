import { ArrowRight, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ModelEntry } from "../../shared/models.ts";
import { Dialog } from "../dialogs/dialog.tsx";
import { Select, SOURCES, TARGETS } from "../frame/settings-fields.tsx";
import { call } from "../link.ts";
import { languageName, locale, t } from "../messages.ts";
import { useDownloads } from "../state/downloads.ts";
import { complain, useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";
import { AddingProgress, change, download, sizeOf } from "./adding.tsx";
import { ModelRow } from "./model-row.tsx";
import { Offer } from "./offer.tsx";

const listed = (names: string[]): string => new Intl.ListFormat(locale).format(names);

async function addFolder(): Promise<void> {
  const folder = await call("choose", { what: "folder" });
  if (folder) await change(folder.name, () => call("addModelFolder", { folder: folder.grant }));
}

function ServerField({ isBusy }: { isBusy: boolean }): ReactNode {
  const [address, setAddress] = useState("");
  const canAdd = !isBusy && /^https?:\/\/\S/i.test(address.trim());
  async function add(): Promise<void> {
    if (await change(t("models.server"), () => call("addServer", { address: address.trim() }))) setAddress("");
  }
  return (
    <>
      <input
        inputMode="url"
        size={30}
        aria-label={t("models.serverAddress")}
        placeholder="http://127.0.0.1:8080/v1"
        value={address}
        onChange={({ target }) => setAddress(target.value)}
        onKeyDown={({ key }) => key === "Enter" && canAdd && add()}
      />
      <button type="button" disabled={!canAdd} onClick={add}>
        {t("models.addServer")}
      </button>
    </>
  );
}

function Usage({ using, strong }: { using?: string[]; strong?: string }): ReactNode {
  if (using?.length === 0) return null;
  if (!using) return strong ? t("models.using", { names: strong, steps: 1 }) : t("models.none");
  if (strong) return t("models.usingBoth", { names: listed(using), strong });
  return t("models.using", { names: listed(using), steps: using.length });
}

export function ModelsDialog(): ReactNode {
  const run = useStore((state) => state.run);
  const desktop = useStore((state) => state.desktop);
  const { progress, changes } = useDownloads();
  const [from, setFrom] = useState(run?.settings.from ?? run?.from ?? "de");
  const [to, setTo] = useState(run?.settings.to ?? "en");
  const [query, setQuery] = useState("");
  const models = useAnswer(`${from} ${to} ${changes}`, () => call("models", { from, to }))?.value;
  const { entries = [], offered = [] } = models ?? {};
  const lacking = entries.filter(({ name, state }) => offered.includes(name) && state !== "installed");
  const lackingNames = lacking.map(({ name }) => name);
  const isFound = ({ name, directions }: ModelEntry): boolean =>
    [name, ...directions.flatMap((way) => [...way.from, ...way.to]).map(languageName)].some((text) =>
      text.toLowerCase().includes(query.toLowerCase()),
    );
  const rank = (entry: ModelEntry): number => (lacking.includes(entry) ? 1 : entry.state === "available" ? 2 : 0);
  return (
    <Dialog title={t("models.title")} size="full">
      <Offer />
      <div className="bar">
        <Select quiet label={t("models.from")} value={from} options={SOURCES} onChange={setFrom} />
        <ArrowRight className="quiet" />
        <Select quiet label={t("models.into")} value={to} options={TARGETS} onChange={setTo} />
        <output>{models && <Usage using={models.using} strong={models.strong} />}</output>
        <span className="spacer" />
        {lacking.length > 0 && (
          <button type="button" disabled={!!progress} onClick={() => download(lackingNames)}>
            <Download />
            {t("models.downloadNamed", { names: listed(lackingNames) })} (
            {sizeOf(lacking.reduce((total, { bytes }) => total + bytes, 0))})
          </button>
        )}
      </div>
      <AddingProgress />
      <input
        type="search"
        aria-label={t("models.search")}
        placeholder={t("models.search")}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <div className="scrolling spacer">
        <table>
          <thead>
            <tr>
              <th>{t("models.name")}</th>
              <th>{t("models.translates")}</th>
              <th>{t("models.size")}</th>
              <th>{t("models.licence")}</th>
              <th>{t("models.merits")}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {entries
              .filter(isFound)
              .sort((a, b) => rank(a) - rank(b))
              .map((entry) => (
                <ModelRow key={entry.name} entry={entry} pair={`${from} ${to}`} isBusy={!!progress} />
              ))}
          </tbody>
        </table>
      </div>
      <footer className="bar">
        <span className="quiet spacer">{t("models.origin")}</span>
        <ServerField isBusy={!!progress} />
        {desktop && (
          <button type="button" disabled={!!progress} onClick={() => addFolder().catch(complain)}>
            {t("models.addFolder")}
          </button>
        )}
      </footer>
    </Dialog>
  );
}
