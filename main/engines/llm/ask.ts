import type { Flag } from "../../../shared/flags.ts";
import { Glossary } from "../../../shared/glossary.ts";
import { type LanguagePair, localeOf } from "../../../shared/languages.ts";
import { type Markup, plainText, tagsOf } from "../../../shared/markup.ts";
import type { Segment } from "../../../shared/segment.ts";
import { faultsOf, severity } from "../../checks/list.ts";
import { conventionEdits } from "../../language/conventions.ts";
import { spokenLength } from "../../language/writing.ts";
import { restoreTags } from "../../segments/lost-tags.ts";
import { Tagging } from "../../segments/tagging.ts";
import type { Draft } from "../engine.ts";
import type { Briefing } from "./briefing.ts";
import type { ChatModel, Reply } from "./chat.ts";
import { type Fault, faultOf, strays } from "./faults.ts";
import { familyOf, type Task } from "./prompts.ts";
import { fromModel, grammarFor, keepsTags, shield, spellForModel, toModel } from "./tags.ts";
import { showsReasoning, tidy } from "./tidy.ts";

export interface Question extends Pick<Task, "pair" | "formality" | "instructions"> {
  segment: Segment;
  briefing: Briefing;
  /** Another engine's translation, if there is one to be had. */
  secondOpinion?: Promise<Markup | undefined>;
  urgent?: boolean;
}

/** A reply that is a translation, and how much its slips count against it. */
interface Usable extends Draft {
  slips: number;
}

/** A poor vocabulary needs a token for each letter of Greek or Hindi, and a third of that for Latin letters. */
const tokensFor = (text: string, { to }: LanguagePair): number =>
  Math.ceil(32 + spokenLength(text) * (["el", "hi", "mr", "th"].includes(to) ? 2 : 0.9));
/** For a model that reasons whatever it is told. */
const REASONING_TOKENS = 4096;
const SLIP = { tags: 2, term: 3, stray: 4 };

function taskOf({ segment, briefing, pair, formality, instructions }: Question, source: Markup): Task {
  const tags = tagsOf(source);
  const items = tags.flatMap((tag): Task["items"] =>
    tag.kind === "atom" && segment.labels[tag.id] ? [[spellForModel(tag), segment.labels[tag.id]]] : [],
  );
  return { ...briefing, pair, formality, instructions, text: toModel(source), hasTags: tags.length > 0, items };
}

async function judge(reply: Reply, task: Task, source: Markup, question: Question): Promise<Usable | Fault> {
  const { pair, context, examples, terms } = task;
  if (reply.isCut) return "cut";
  const target = fromModel(tidy(reply.text, task.text, pair), source).trim();
  const opinion = await question.secondOpinion;
  const texts = { source: plainText(source).trim(), target: plainText(target).trim() };
  const hadContext = examples.length > 0 || Object.values(context).some(Boolean);
  const attempt = { ...texts, pair, hadContext, secondOpinion: opinion && plainText(opinion) };
  const fault = faultOf(attempt);
  if (fault) return fault;
  const glossary = new Glossary(terms, pair);
  const wrongTerms = [
    ...glossary.missing(texts.source, texts.target),
    ...glossary.forbidden(texts.source, texts.target),
  ];
  const flags: Flag[] = strays(attempt) ? ["stray"] : [];
  const slips =
    SLIP.stray * flags.length +
    severity(faultsOf(texts.source, texts.target, pair)) +
    SLIP.term * wrongTerms.length +
    (keepsTags(source, target) ? 0 : SLIP.tags);
  return { target, score: reply.score, flags, slips };
}

/** Whoever asks for a region gets its spelling and quotation marks. Otherwise the model's own stand. */
function inRegion(target: Markup, pair: LanguagePair): Markup {
  if (localeOf(pair) === pair.to) return target;
  const tagging = Tagging.of({ source: target, labels: {} });
  const characters = [...tagging.text.split("").entries()].map(([at, text]) => ({ text, key: tagging.keys[at] }));
  for (const { start, end, text } of conventionEdits(tagging.text, localeOf(pair)).toReversed()) {
    // A space that is put in takes no style, and least of all a fixed item's key.
    const key = end > start ? tagging.styleAt(start) : tagging.plain;
    characters.splice(start, end - start, { text, key });
  }
  return tagging.write(characters);
}

/** Asks a model, and asks once more if the reply is no translation or has slips. Gives the better reply, or the last fault. */
export async function ask(model: ChatModel, question: Question): Promise<Draft | Fault> {
  const { segment, pair, urgent } = question;
  const { messages, repetitionPenalty } = familyOf(await model.open());
  const { source, restore } = shield(segment.source);
  const task = taskOf(question, source);
  const mostTokens = tokensFor(task.text, pair);
  const usual = { repetitionPenalty, urgent, mostTokens, grammar: grammarFor(source) };
  const reply = await model.complete({ ...usual, messages: messages(task) });
  let answer = await judge(reply, task, source, question);

  if (typeof answer === "string" || answer.slips > 0) {
    // Context is what most often leads a model astray, and a grammar can keep it from ever ending.
    const bare = {
      ...task,
      isRetry: true,
      documentKind: undefined,
      role: undefined,
      context: {},
      examples: [],
      items: [],
    };
    const hasReasoned = reply.hasReasoned || showsReasoning(reply.text);
    const again = await model.complete({
      ...usual,
      messages: messages(bare),
      mostTokens: Math.ceil(1.5 * mostTokens) + (hasReasoned ? REASONING_TOKENS : 0),
      grammar: typeof answer === "string" ? undefined : usual.grammar,
    });
    const second = await judge(again, bare, source, question);
    if (typeof answer === "string" || (typeof second !== "string" && second.slips < answer.slips)) answer = second;
  }
  if (typeof answer === "string") return answer;

  const opinion = source === segment.source ? await question.secondOpinion : undefined;
  const guide = opinion && keepsTags(source, opinion) ? opinion : source;
  const { target, flags } = keepsTags(source, answer.target)
    ? { target: answer.target, flags: [] }
    : restoreTags(answer.target, guide);
  return { target: restore(inRegion(target, pair)), score: answer.score, flags: [...answer.flags, ...flags] };
}
