import type { Language } from "../../shared/languages.ts";
import type { Edit } from "./conventions.ts";

const pairsOf = (list: string): Map<string, string> =>
  new Map(list.split(/,\s+/).map((pair) => pair.split("=") as [string, string]));

/** Abbreviations and regional words of everyday documents, which news and law spell out or do not use. */
const LONG_FORMS: Partial<Record<Language, Map<string, string>>> = {
  de: pairsOf(`u.=und, od.=oder, bzw.=oder, Bsp.=Beispiel, Bsp=Beispiel, bspw.=beispielsweise, bzgl.=bezüglich, evtl.=eventuell,
    ggf.=gegebenenfalls, ggfs.=gegebenenfalls, ggfls.=gegebenenfalls, gem.=gemäß, lt.=laut, einschl.=einschließlich,
    inkl.=inklusive, exkl.=ohne, zzgl.=plus, abzgl.=abzüglich, mind.=mindestens, insb.=insbesondere,
    insbes.=insbesondere, mtl.=monatlich, monatl.=monatlich, jährl.=jährlich, tägl.=täglich, wöchentl.=wöchentlich,
    sog.=sogenannte, sonst.=sonstige, gesetzl.=gesetzliche, betriebl.=betriebliche, versch.=verschiedene,
    div.=verschiedene, allg.=allgemeine, vorauss.=voraussichtlich, i.d.R.=in der Regel, i. d. R.=in der Regel,
    idR=in der Regel, u.U.=unter Umständen, u. U.=unter Umständen, v.a.=vor allem, v. a.=vor allem, u.a.=unter anderem,
    u. a.=unter anderem, o.g.=oben genannten, o. g.=oben genannten, i.H.v.=in Höhe von, i. H. v.=in Höhe von,
    iHv=in Höhe von, i.V.m.=in Verbindung mit, i. V. m.=in Verbindung mit, iVm=in Verbindung mit, i.S.d.=im Sinne des,
    i. S. d.=im Sinne des, iSd=im Sinne des, z.T.=teilweise, z. T.=teilweise, z.Zt.=derzeit, zzt.=derzeit, zB=z. B.,
    Std.=Stunden, Stk.=Stück, Stck.=Stück, Pers.=Personen, Jänner=Januar, Feber=Februar, heuer=dieses Jahr,
    allfällige=etwaige, allfälligen=etwaigen, allfälliger=etwaiger, innert=innerhalb von`),
  fr: pairsOf(`env.=environ, càd=c'est-à-dire, c.-à-d.=c'est-à-dire, svp=s'il vous plaît, SVP=s'il vous plaît,
    RDV=rendez-vous, rdv=rendez-vous, pers.=personnes, nb=nombre, Nb=Nombre, Nbre=Nombre, qté=quantité, ds=dans,
    hab.=habitants, septante=soixante-dix, nonante=quatre-vingt-dix`),
  en: pairsOf(`approx.=approximately, incl.=including, excl.=excluding, w/o=without, w/=with, qty=quantity, hrs=hours,
    mins=minutes, wks=weeks, mos=months, ASAP=as soon as possible, asap=as soon as possible, dept.=department,
    Dept.=Department, acct.=account, appt.=appointment, pcs=pieces, amt=amount`),
  ro: pairsOf("pt.=pentru, dvs.=dumneavoastră, cca.=circa, aprox.=aproximativ, buc.=bucăți, jud.=județul"),
};

const PATTERNS = new Map(
  Object.entries(LONG_FORMS).map(([language, forms]) => {
    const short = [...forms.keys()].sort((a, b) => b.length - a.length).map((form) => form.replaceAll(".", "\\."));
    return [language, new RegExp(`(?<![\\p{L}./-])(?:${short.join("|")})(?![\\p{L}/-]| ?\\p{L}\\.(?!$))`, "gu")];
  }),
);

/** "Bürgerinnen und Bürger", "der/die Mieter/in" and "Teilnehmer*innen", where other languages name one gender. */
const BOTH_GENDERS: [RegExp, (found: RegExpExecArray) => string][] = [
  // "Mieter" alone could be one person, so the plural needs an article.
  [
    /^(\p{Lu}\p{L}+er)(?:innen (?:und|oder|&) \1| (?:und|oder|&) \1innen|(?:[*:_]i|\/-?i|I)nnen)(?!\p{L})/gu,
    (found) => `Die ${found[1]}`,
  ],
  [/(?<!\p{L})(\p{Lu}\p{L}{2,})innen(?:,| &| und| oder| bzw\.| ?\/) ?(\1(?:e|en|n)?)(?!\p{L})/gu, (found) => found[2]],
  [
    /(?<!\p{L})((\p{Lu}\p{L}{2,}?)(?:e|en|n)?)(?: &| und| oder| bzw\.| ?\/) ?(?:(?:die|der|\p{Ll}?eine[r]?|[Ii]hrer?) (?:\p{Ll}+en? )?)?\2in(?:nen)?(?!\p{L})/gu,
    (found) => found[1],
  ],
  [/(?<=\p{Ll}{2}er)(?:(?:[*:_]|\/-?)in(?:nen)?|In(?:nen)?|\(in(?:nen)?\))(?!\p{L})/gu, () => ""],
  [/(?<=\p{Ll}{2})(?<!er)(?:[*:_]i|\/-?i|I)nnen(?!\p{L})/gu, () => "en"],
  [/(?<!\p{L})([Dd]e[rmns]|[Ee]ine?[mns]?|[Dd]ie) ?\/ ?(?:die|der|eine[r]?) (?=\p{L})/gu, (found) => `${found[1]} `],
];
/** As in "né(e)" and "inscrit·e·s". */
const FRENCH_FEMININE = /(?<=\p{L}{2})(?:\((?:[lnst]?e|t?rice)\)|·[lnst]?e(?!\p{L}{2})·?)/gu;

/** After a figure, the same letters count copies. */
const FRENCH_EXAMPLE = /(?<=^|[:,] |\()ex\.(?= )/g;

/** As in "Part-No", which is no denial. */
const ENGLISH_NUMBER = /(?<=\p{L}(?<!Yes|\bNo))-No\b\.?/gu;

/** What puts a source into words that a model has seen, with the same meaning. The edits may overlap. */
export function plainWording(text: string, language: Language): Edit[] {
  const editsBy = (pattern: RegExp | undefined, wording: (found: RegExpExecArray) => string): Edit[] =>
    Array.from(pattern ? text.matchAll(pattern) : [], (found) => ({
      start: found.index,
      end: found.index + found[0].length,
      text: wording(found),
    }));
  const longFormOf = ({ 0: form, index }: RegExpExecArray): string =>
    (LONG_FORMS[language]?.get(form) ?? form) + (form.endsWith(".") && index + form.length === text.length ? "." : "");
  return [
    ...(language === "de" && /[iI]n(?:nen)?\b|\//.test(text) ? BOTH_GENDERS.flatMap((rule) => editsBy(...rule)) : []),
    ...(language === "fr" ? editsBy(FRENCH_FEMININE, () => "") : []),
    ...(language === "fr" ? editsBy(FRENCH_EXAMPLE, () => "par exemple") : []),
    ...(language === "en" ? editsBy(ENGLISH_NUMBER, () => " number") : []),
    ...editsBy(PATTERNS.get(language), longFormOf),
  ];
}
