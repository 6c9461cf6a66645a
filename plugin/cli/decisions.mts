import type { Decisions, Question, Review } from "#core";
import { allItems } from "../src/shell/review";
import type { Args } from "./args.mts";
import { EXIT, Stop, UsageError } from "./errors.mts";
import { columns, type Output } from "./output.mts";

/** What a command's own flags decide. */
export interface Choices {
  /** By field id. An undefined value keeps the default. An error in a field names the flag `--<id>`. */
  fields?: Record<string, string | undefined>;
  /** By question id. */
  answers?: Record<string, string | undefined>;
  /** The ids of the questions whose every option is a flag of its own, such as `--split`. */
  answeredByFlags?: string[];
}

export function decisionsFrom(args: Args, { fields = {}, answers = {} }: Choices): Decisions {
  const ticks = (flag: string, selected: boolean) => args.all(flag).map((id) => [id, { selected }] as const);
  return {
    fields: defined(fields),
    answers: { ...typedAnswers(args), ...defined(answers) },
    items: Object.fromEntries([...ticks("tick", true), ...ticks("untick", false)]),
  };
}

/** Stops unless the review can be applied as it stands. */
export function checkDecisions(args: Args, out: Output, review: Review, { answeredByFlags = [] }: Choices): void {
  stopForLostMarks(review);
  const errors = review.fields.flatMap(({ id, error }) => (error ? [`--${id.replaceAll("_", "-")}: ${error}`] : []));
  if (errors.length > 0) throw new UsageError(errors.join("\n"));

  for (const [id, value] of Object.entries(typedAnswers(args))) {
    const options = review.questions.find((question) => question.id === id)?.options.map((option) => option.value);
    if (!options) out.warn(`--answer ${id} was not needed: there is no such question here.`);
    else if (!options.includes(value)) throw new UsageError(`--answer ${id} takes one of: ${options.join(", ")}.`);
  }

  const known = new Set(allItems(review).map((item) => item.id));
  const unknown = [...args.all("tick"), ...args.all("untick")].find((id) => !known.has(id));
  if (unknown !== undefined) throw new UsageError(`There is no item "${unknown}". --items lists them with their ids.`);

  const open = review.questions.filter((question) => question.answer === null);
  if (open.length > 0) {
    const asked = open.map((question) => ask(question, answeredByFlags.includes(question.id)));
    throw new Stop(`${asked.join("\n")}\nRun the command again with your answer.`, EXIT.undecided);
  }
}

export function stopForLostMarks({ questions }: Review): void {
  const lost = questions.find(({ id, answer }) => id.startsWith("off-record:") && answer === null);
  if (!lost) return;
  const advice = "Run the command again with that answer, and with --off-record LINES for what should stay out.";
  throw new Stop(`${ask(lost, false)}\n${advice}`, EXIT.undecided);
}

/** Says which answers were guessed, since there is no review in which to notice them. */
export function noteGuesses(out: Output, { questions }: Review, { answers = {} }: Decisions): void {
  for (const { id, text, options, answer, topic, evidence } of questions.filter(
    (question) => !(question.id in answers),
  )) {
    const guess = options.find((option) => option.value === answer)?.label;
    const values = options.map((option) => option.value).join("|");
    if (guess) out.note(`${text} Assumed: ${guess}. To change that: --answer ${quoted(`${id}=${values}`)}`);
    if (guess && topic === "speaker" && evidence[0]) out.note(`  They say: “${evidence[0].quote}”`);
  }
}

function ask({ id, text, options }: Question, byFlags: boolean): string {
  const flag = (value: string) => (byFlags ? `--${value}` : `--answer ${quoted(`${id}=${value}`)}`);
  return `${text}\n${columns(options.map(({ value, label }) => [flag(value), label]))}`;
}

function typedAnswers(args: Args): Record<string, string> {
  const pairs = args.all("answer").map((answer) => {
    const at = answer.lastIndexOf("=");
    if (at < 1) throw new UsageError(`--answer takes ID=VALUE, not "${answer}".`);
    return [answer.slice(0, at), answer.slice(at + 1)] as const;
  });
  return Object.fromEntries(pairs);
}

function defined(values: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).filter((pair): pair is [string, string] => pair[1] !== undefined));
}

/** Fit to paste into a shell, although a transcript chose the words. */
function quoted(word: string): string {
  return /^[\w:=.,/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
