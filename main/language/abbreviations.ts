import type { Language } from "../../shared/languages.ts";

const words = (list: string): Set<string> => new Set(list.split(" "));

/** Abbreviations whose full stop ends no sentence, in lower case. */
export const ABBREVIATIONS: Partial<Record<Language, Set<string>>> = {
  bg: words("акад бул вж доц ген гр др напр проф св стр тел ул чл"),
  ca: words("art av dr dra núm pàg prof sr sra tel"),
  cs: words("bc čl doc dr ing judr mgr mj mudr např odst písm prof resp sb str sv tj tzv ul"),
  da: words("bl ca dr eks evt fx hr inkl jf kap mht nr pga prof skt stk tlf"),
  de: words(
    "abb abl abs abschn abt allg anh anl anm art aufl az bd bearb bes betr bgbl bl bsp bspw buchst bzgl bzw ca dipl dr ebd einschl engl evtl exkl fa ff fr geb gem gez ggf hr hrsg inkl insb ing jh kap kfm lat lit lt max min mind mio mrd mwst nr nrn prof rn rs sog st std str tab tel tsd uabs ust vgl vs ziff zzgl jan feb apr aug sep sept okt nov dez",
  ),
  el: words("αγ αρ αριθ βλ δηλ δρ καθ κα κεφ παρ σελ τηλ"),
  en: words(
    "al approx art capt cf ch co col corp dept dr eq fed fig figs gen gov inc jr lt ltd messrs mr mrs ms mt no nos para pp prof pub ref reg rep rev sec sen sgt sr st stat tel viz vol vs jan feb apr aug sep sept oct nov dec",
  ),
  es: words(
    "apdo art av avda cap cf dña dr dra ee ej fig gral ing lic núm pág prof sr sra sres srta sta tel ud uds vol",
  ),
  et: words("dr hr lk nn nr nt pr prof sh tel vt"),
  fi: words("em esim klo ks ml mm nk ns prof puh tri vrt"),
  fr: words(
    "al art av bd cf ch chap dr env ex fig mlle mm mme no pp pr réf st ste tél vol janv févr avr juil sept oct nov déc",
  ),
  hr: words("br čl doc dr gđa gosp mr npr prof sc st str sv tj tzv"),
  hu: words("dr id ifj ill kb ld özv pl prof sz tel ún vö"),
  it: words("arch art avv cap cfr dott dr es fig ing on pag par prof sen sig tel vol"),
  lt: words("doc dr nr plg prof pvz str šv tel žr"),
  lv: words("dr lpp nr piem prof sk sv tālr"),
  nl: words("art bijv blz bv ca dhr dr drs ing ir jl mevr mr mw nr prof resp st tel vgl zgn"),
  no: words("bl ca dr eks evt hr inkl jf kap mht nr pga prof st tlf"),
  pl: words("al art dr gen hab im inż ks mgr np nr pl prof św tel tj tzw ul ust wg zob"),
  pt: words("art av cap cf dr dra eng ex exma exmo fig pág prof sr sra srta sta tel vol"),
  ro: words("alin art av bd cap cf dl dna dr ex fig ing jud lit mil mld nr pag pct prof str tel vol"),
  ru: words("акад гл доц им напр обл пер пр проф рис св см ср ст стр табл тел ул"),
  sk: words("bc čl doc dr ing judr mgr mudr napr ods písm prof resp str sv tj tzv ul"),
  sl: words("čl doc dr ga gl mag npr oz prof str sv št tj"),
  sv: words("bl ca dr dvs enl ex inkl jfr kap nr prof resp st tel"),
  tr: words("av bkz cad doç dr mah md no örn prof sn sok tel vb yrd"),
  uk: words("акад вул див доц ім напр обл пров проф рис св ст стор табл тел"),
};
