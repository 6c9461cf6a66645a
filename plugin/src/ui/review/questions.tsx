// A review's questions, in one list for each topic.

import { useId } from "preact/hooks";
import type { Question, Review, Topic } from "#core";
import { classes } from "../controls";
import { Paced } from "../paced";
import { useScreen } from "./context";
import { FieldInput } from "./fields";
import { Quotes } from "./quotes";

/** A question with more options gets a drop-down list. */
const MOST_RADIOS = 3;

const TITLES: Record<Topic, string> = {
  other: "Questions",
  speaker: "Speakers",
  name: "Names",
  conflict: "Which version stays?",
};

export function questionsOn({ questions }: Review, topic: Topic): Question[] {
  return questions.filter((question) => question.topic === topic);
}

/** Everyone who takes part, in an order that no answer changes. */
export function allSpeakers(review: Review): Question[] {
  return [...questionsOn(review, "speaker"), ...review.settledSpeakers].sort((a, b) => a.id.localeCompare(b.id));
}

/** A field whose id starts with a question's is shown with that question. */
export function isFieldOf(question: Question, fieldId: string): boolean {
  return fieldId.startsWith(`${question.id}:`);
}

export function QuestionSection({ topic, questions }: { topic: Topic; questions?: Question[] }) {
  const { review } = useScreen().session;
  questions ??= questionsOn(review, topic);
  if (questions.length === 0) return null;
  return (
    <section class="debrief-section" data-topic={topic}>
      <header>
        <h3>{TITLES[topic]}</h3>
        <span class="debrief-count">{questions.length}</span>
      </header>
      <QuestionList questions={questions} />
    </section>
  );
}

export function QuestionList({ questions }: { questions: Question[] }) {
  return (
    <div class={`debrief-questions is-${questions[0]?.topic}`}>
      {questions.map((question) => (
        <Paced key={question.id} rows={2}>
          <QuestionRow question={question} />
        </Paced>
      ))}
    </div>
  );
}

function QuestionRow({ question }: { question: Question }) {
  const { session } = useScreen();
  const id = useId();
  const { options, topic } = question;
  const answer = (session.pending ? session.decisions.answers[question.id] : undefined) ?? question.answer;
  const choose = (value: string) =>
    session.decide({ ...session.decisions, answers: { ...session.decisions.answers, [question.id]: value } });
  const dropsDown = topic === "speaker" || (topic !== "conflict" && options.length > MOST_RADIOS);
  return (
    <div class={classes("debrief-question", answer === null && "is-blocking")}>
      <div class="debrief-question-text">
        <span id={id} dir="auto">
          {question.text}
        </span>
        {answer === null && <span class="debrief-badge is-warning">Needs an answer</span>}
      </div>
      <Quotes evidence={question.evidence} brief={topic === "speaker"} />
      <div class="debrief-answer">
        {dropsDown ? (
          <select
            class="dropdown"
            aria-labelledby={id}
            value={answer ?? ""}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {answer === null && <option value="">Choose…</option>}
            {options.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        ) : (
          <div class="debrief-radios" role="radiogroup" aria-labelledby={id}>
            {options.map(({ value, label }) => (
              <label key={value} dir="auto">
                <input type="radio" name={id} checked={value === answer} onChange={() => choose(value)} />
                {label}
              </label>
            ))}
          </div>
        )}
        {session.review.fields
          .filter((field) => isFieldOf(question, field.id))
          .map((field) => (
            <FieldInput key={field.id} field={field} />
          ))}
      </div>
    </div>
  );
}
