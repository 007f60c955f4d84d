import pluralize from "pluralize";

/** Pasts that are their participles too, or else the participle, which documents use far more. */
const IRREGULAR = new Map(
  `be:been bear:borne beat:beaten become:become begin:begun bend:bent bite:bitten bleed:bled blow:blown break:broken
  bring:brought build:built burst:burst buy:bought catch:caught come:come cost:cost cut:cut dig:dug draw:drawn
  drink:drunk eat:eaten fall:fallen feed:fed feel:felt fight:fought freeze:frozen get:got give:given go:gone grow:grown
  hang:hung have:had hear:heard hide:hidden hit:hit hold:held keep:kept lay:laid lead:led leave:left lend:lent let:let
  light:lit lose:lost make:made meet:met offset:offset overcome:overcome pay:paid put:put read:read repay:repaid
  reset:reset ring:rung run:run see:seen sell:sold send:sent set:set shake:shaken shine:shone show:shown shut:shut
  sit:sat sleep:slept slide:slid spend:spent spin:spun spread:spread stand:stood stick:stuck sting:stung sublet:sublet
  sweep:swept swim:swum take:taken teach:taught tear:torn tell:told think:thought throw:thrown understand:understood
  undertake:undertaken wake:woken wear:worn weave:woven win:won wind:wound withdraw:withdrawn write:written`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
const DOUBLES = /^[^aeiou]*[aeiou][bdgmnprt]$|(?:[^i]mit|fer|cur|trol|cel|bel|quip)$/;

function withEnding(verb: string, ending: "ed" | "ing"): string {
  if (DOUBLES.test(verb) && !/(?:ffer|limit)$/.test(verb)) return verb + verb.at(-1) + ending;
  if (ending === "ed") return verb.replace(/(?<=[^aeiou])y$/, "i").replace(/e$/, "") + ending;
  return verb.replace(/(?<=.[^e])e$/, "") + ending;
}

export const pastOf = (phrase: string): string =>
  phrase.replace(/^\S+/, (verb) => IRREGULAR.get(verb) ?? withEnding(verb, "ed"));

export const presentParticipleOf = (phrase: string): string =>
  phrase.replace(/^\S+/, (verb) => withEnding(verb, "ing"));

/** The noun before any preposition takes the ending, unless it looks uncountable. */
export const pluralOf = (phrase: string): string =>
  phrase.replace(/\p{L}+(?= (?:of|for|in|to|on|with|by) |$)/u, (noun) =>
    /(?:ing|ed|cy)$/.test(noun) ? noun : pluralize(noun),
  );
