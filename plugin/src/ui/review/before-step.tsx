// The step before a model reads the transcript: who speaks, and what is play.

import type { Question, Review } from "#core";
import { isDebriefed } from "../../shell/debrief";
import { Icon, TextButton } from "../controls";
import { useScreen } from "./context";
import { Warnings } from "./findings-pane";
import { Fields } from "./fields";
import { BOUNDS } from "./play";
import { allSpeakers, questionsOn, QuestionSection } from "./questions";
import type { ReviewAction } from "./session";

export function BeforeStep({ showTranscript }: { showTranscript?: () => void }) {
  const { review } = useScreen().session;
  return (
    <div class="debrief-scroll">
      <Warnings warnings={review.warnings} />
      <QuestionSection topic="other" questions={firstQuestions(review)} />
      <QuestionSection topic="speaker" questions={allSpeakers(review)} />
      <section class="debrief-section">
        <header>
          <h3>Anything to leave out?</h3>
        </header>
        <p class="debrief-explanation">
          Pick a turn in{" "}
          {showTranscript ? <TextButton onClick={showTranscript}>the transcript</TextButton> : "the transcript"} to say
          where play starts or ends, or to keep it off the record. The model reads only what is left.
        </p>
        <Fields fields={review.fields.filter(({ id, error }) => error ?? BOUNDS.some((bound) => bound === id))} />
      </section>
    </div>
  );
}

export function BeforeFooter({ action, showBlocker }: { action: ReviewAction; showBlocker: () => void }) {
  const { session } = useScreen();
  const { busy, planError, review } = session;
  const blocker = blockerOf(review);
  const run = async () => {
    await session.settle();
    if (blockerOf(session.review)) showBlocker();
    else if (!session.planError) await session.run(action);
  };
  return (
    <footer class="debrief-footer">
      <div id="debrief-status" class="debrief-status" role="status">
        {blocker ? <TextButton onClick={showBlocker}>{blocker}</TextButton> : action.note}
      </div>
      <button
        type="button"
        class="debrief-plain debrief-quiet"
        aria-disabled={busy !== null}
        onClick={() => busy || session.leaveStep()}
      >
        Go on without a model
      </button>
      <button
        type="button"
        class="mod-cta"
        aria-disabled={Boolean(busy ?? blocker ?? planError)}
        aria-describedby="debrief-status"
        onClick={() => void run()}
      >
        {action.icon && <Icon name={action.icon} />}
        {busy ? "Reading…" : action.label}
      </button>
    </footer>
  );
}

/** Whether an outline may replace a model's recap matters only if no model reads it. */
function firstQuestions(review: Review): Question[] {
  return questionsOn(review, "other").filter(({ id }) => id !== "without-model");
}

/** Nobody should pay for a reading that no note would get. */
function blockerOf(review: Review): string | undefined {
  const open = [...firstQuestions(review), ...questionsOn(review, "speaker")].find(({ answer }) => answer === null);
  if (open) return `Answer first: ${open.text}`;
  const wrong = review.fields.find(({ error }) => error);
  if (wrong) return `${wrong.label}: ${wrong.error}`;
  return isDebriefed(review) ? "With this answer there is nothing to write." : undefined;
}
