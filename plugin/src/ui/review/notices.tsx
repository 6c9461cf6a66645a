import { when } from "../../shell/clock";
import { count } from "../../shell/words";
import { Banner, TextButton } from "../controls";
import { useScreen } from "./context";
import { hasFindings, Warnings } from "./findings-pane";

/** What became of the draft, and whatever went wrong. */
export function Notices() {
  const { session } = useScreen();
  const { draftNews: news, planError, saveError, failure } = session;
  const lost = session.before ? [] : session.draft.lost(session.review, session.decisions);
  return (
    <div class="debrief-notices">
      {news?.kind === "restored" && (
        <Banner tone="info">
          Your edits from {when(news.savedAt)} are back.{" "}
          <TextButton onClick={() => session.startOver()}>Start over</TextButton>
        </Banner>
      )}
      {lost.length > 0 && (
        <Banner tone="warning">
          {count(lost.length, "earlier edit")} could not be carried over: what{" "}
          {lost.length > 1 ? "they were" : "it was"} about is no longer found.{" "}
          {lost.flatMap(({ text }) => (text ? [`“${text}”`] : [])).join(" ")}
        </Banner>
      )}
      {news?.kind === "cleared" && (
        <Banner tone="info">
          Started over. {news.earlier.marks.length > 0 && "What you marked off the record stays so. "}
          <TextButton onClick={() => session.decide(news.earlier)}>Bring my edits back</TextButton>
        </Banner>
      )}
      {news?.kind === "unreadable" && (
        <Banner tone="warning">Your earlier edits could not be restored. {news.reason}</Banner>
      )}
      {saveError && <Banner tone="warning">Your edits are not being saved, so keep this open. {saveError}</Banner>}
      {planError && (
        <Banner tone="error">
          {planError} <TextButton onClick={() => void session.replan()}>Try again</TextButton>
        </Banner>
      )}
      {!session.before && !hasFindings(session.review) && <Warnings warnings={session.review.warnings} />}
      {failure && <Banner tone="error">{failure}</Banner>}
    </div>
  );
}
