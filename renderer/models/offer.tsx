import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../link.ts";
import { duration, t } from "../messages.ts";
import { useDownloads } from "../state/downloads.ts";
import { prefer } from "../state/session.ts";
import { useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";
import { AddingProgress, download, sizeOf } from "./adding.tsx";

/** The language model that suits this computer, for as long as none is installed. `children` are further buttons. */
export function Offer({ children }: { children?: ReactNode }): ReactNode {
  const { progress, changes } = useDownloads();
  const offer = useAnswer(`${changes}`, () => call("recommendModel", {}))?.value;
  if (!offer) return null;
  const { name, bytes, licence, gpu, secondsPerPage } = offer;
  return (
    <section className="bar offer" aria-label={t("offer.title")}>
      <div className="spacer">
        <h2>{t("offer.title")}</h2>
        <p>{t("offer.text", { name })}</p>
        <p className="quiet">
          {sizeOf(bytes)} · {licence} · {t("offer.speed", { time: duration(secondsPerPage), gpu: gpu ?? "none" })}
        </p>
      </div>
      {children}
      <button type="button" className="primary" disabled={!!progress} onClick={() => download([name])}>
        <Download />
        {t("models.downloadNamed", { names: name })}
      </button>
    </section>
  );
}

/** On the start page, until it is taken or declined. */
export function FirstOffer(): ReactNode {
  const isDeclined = useStore((state) => state.preferences.declinedModel);
  return (
    <>
      {!isDeclined && (
        <Offer>
          <button type="button" onClick={() => prefer({ declinedModel: true })}>
            {t("offer.later")}
          </button>
        </Offer>
      )}
      <AddingProgress />
    </>
  );
}
