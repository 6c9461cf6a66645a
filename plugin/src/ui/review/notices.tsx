import { when } from "../../shell/clock";
import { Banner, TextButton } from "../controls";
import { useScreen } from "./context";
import { hasFindings, Warnings } from "./findings-pane";

/** What became of the draft, and whatever went wrong. */
export function Notices() {
  const { session } = useScreen();
  const { draftNews: news, planError, saveError, failure } = session;
  return (
    <div class="debrief-notices">
      {news?.kind === "restored" && (
        <Banner tone="info">
          Your edits from {when(news.savedAt)} are back.{" "}
          <TextButton onClick={() => session.startOver()}>Start over</TextButton>
        </Banner>
      )}
      {news?.kind === "restored" && news.lostMarks && (
        <Banner tone="warning">The transcript now divides into other turns. Mark again what is off the record.</Banner>
      )}
      {news?.kind === "cleared" && (
        <Banner tone="info">
          Started over. {news.earlier.offRecord.length > 0 && "What you marked off the record stays so. "}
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
