/** Where British and American spelling part, for words that keep their meaning either way. */

type Pair = [british: string, american: string];

const words = (list: string): string[] => list.trim().split(/\s+/);

/** Every stem with every pair of endings. An ending pair is written `british/american`. */
function family(stems: string, endings: string): Pair[] {
  return words(stems).flatMap((stem) =>
    words(endings).map((pair) => pair.split("/").map((ending) => stem + ending) as Pair),
  );
}

const inflected = (pair: string, endings: string): string =>
  ["", ...words(endings)].map((ending) => `${pair.replace("/", `${ending}/`)}${ending}`).join(" ");

/** Canada sides with Britain on these. */
const COMMONWEALTH: Pair[] = [
  ...family(
    `arb ard arm behavi cand clam col demean discol dishon endeav fav ferv flav harb hon hum lab misdemean neighb od parl
     rig rum sav savi splend tum unfav val vap vig`,
    inflected("our/or", "s ed ing able ably al ful less ite ites hood hoods er ers ly"),
  ),
  ...family(
    "calib cent centimet epicent fib kilomet lit meag micromet millilit millimet nanomet somb spect theat",
    "re/er res/ers red/ered",
  ),
  ...family(
    "cancel channel counsel dial equal fuel label level marvel model relabel signal total travel tunnel",
    "led/ed ling/ing ler/er lers/ers lor/or lors/ors lous/ous",
  ),
  ...family("defen offen preten", "ce/se ces/ses"),
  ...family("catalog", "ue/ ues/s ued/ed"),
  ...family("gr", "ey/ay"),
  ...family("m", inflected("ould/old", "s ed ing")),
  ...family("man", "oeuvre/euver oeuvres/euvers oeuvred/euvered oeuvring/euvering"),
  ...family("jewel", "lery/ry"),
];

const BRITISH: Pair[] = [
  ...COMMONWEALTH,
  ...family("anal catal paral", "yse/yze ysed/yzed ysing/yzing yser/yzer"),
  ...family("enrol fulfil instil", "/l s/ls ment/lment"),
  ...family("instal", "ment/lment ments/lments"),
  ...family("skil wil", "ful/lful fully/lfully"),
  ...family("an", "aemia/emia aesthesia/esthesia aesthetic/esthetic"),
  ...family("h", "aemoglobin/emoglobin aemorrhage/emorrhage"),
  ...family("p orthop", "aediatric/ediatric aedic/edic"),
  ...family("leuk", "aemia/emia"),
  ...family("diarrh", "oea/ea"),
  ...family("s", inflected("ceptic/keptic", "s al ism")),
  ...family("alumin", "ium/um"),
  ...family("a", "geing/ging eroplane/irplane eroplanes/irplanes"),
  ...family("pl", "ough/ow oughs/ows"),
];

/** The American word has another meaning in Britain, so these go one way only. */
const TO_AMERICAN: Pair[] = [
  ...family("program", "me/ mes/s"),
  ...family("met", "re/er res/ers"),
  ...family("licen", "ce/se ces/ses"),
  ...family("practi", "se/ce ses/ces sed/ced sing/cing"),
  ...family("che", "que/ck ques/cks"),
  ...family("t", "yre/ire yres/ires"),
  ...family("stor", "ey/y eys/ies"),
  ...family("judg", "ement/ment ements/ments"),
  ...family("sul", "phur/fur phate/fate"),
];

/** The suffix -ise, as opposed to words such as "advise" and "surprise" that only end so. */
const SUFFIX =
  /^(\p{L}+(?:[aeiou][lnmr]|[ae]t|it|ic|rd|id|od|rn|as|es|og|rg|th|ll|iv|gn))i[sz](e[sdr]?|ers|ing|ations?|ational|able)$/u;
const NO_SUFFIX =
  /(?:prom|prem|dem|chem|exerc|exc|prec|conc|inc|treat|expert|advert|parad|rev|dev|sunr|moonr|^ar|^val|cer|res|overs|unders|telev|superv|improv|clitor|metropol|trell|penn?|^ir|^cr)$/;

const turned = (pairs: Pair[]): Pair[] => pairs.map(([british, american]) => [american, british]);

const VARIETIES: { regions: string[]; words: Map<string, string>; suffix: string }[] = [
  { regions: ["US", "PH"], words: new Map([...BRITISH, ...TO_AMERICAN]), suffix: "iz" },
  { regions: ["CA"], words: new Map(turned(COMMONWEALTH)), suffix: "iz" },
  { regions: words("GB IE AU NZ IN ZA MT SG"), words: new Map(turned(BRITISH)), suffix: "is" },
];

/** A region's spelling of a word in small letters. */
export function spelledIn(region: string, word: string): string {
  const variety = VARIETIES.find(({ regions }) => regions.includes(region));
  const [, stem, ending] = SUFFIX.exec(word) ?? [];
  if (variety && stem && !NO_SUFFIX.test(stem)) return stem + variety.suffix + ending;
  return variety?.words.get(word) ?? word;
}
