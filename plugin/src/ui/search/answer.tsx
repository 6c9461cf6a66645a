import type { App } from "obsidian";
import type { AnswerSource, CampaignAnswer, Hit } from "#core";
import { PASSAGES } from "../../shell/ask";
import { Fold, TextButton } from "../controls";
import { hasNote, KINDS, openNote, openSource } from "./hits";

export function Answer({ app, answer }: { app: App; answer: CampaignAnswer }) {
  const { sentences, remarks, passages, otherwise } = answer;
  const source = ({ passage, line, quote }: AnswerSource) => {
    const hit = passages[passage];
    if (!hit) return null;
    const open = () => (hasNote(hit) ? openNote(app, hit) : openSource(app, hit, { quote, line: line ?? hit.line }));
    return (
      <p class="debrief-hit-ref">
        “{quote}”{" "}
        <TextButton onClick={open}>{hit.type === "entity" || hit.type === "note" ? hit.label : hit.ref}</TextButton>
      </p>
    );
  };
  return (
    <section class="debrief-reply" role="status">
      {sentences.length === 0 && <p>{otherwise}</p>}
      {sentences.map(({ text, sources }) => (
        <div key={text}>
          <p>{text}</p>
          {sources.map(source)}
        </div>
      ))}
      {remarks.map((remark) => (
        <p key={remark} class="debrief-hit-ref">
          {remark}
        </p>
      ))}
    </section>
  );
}

export function Passages({ app, hits }: { app: App; hits: Hit[] }) {
  if (hits.length === 0) return <p class="debrief-muted">Nothing in the campaign's notes fits that.</p>;
  const passage = (hit: Hit) => (
    <article class="debrief-hit-words">
      <div class="debrief-hit-label">
        <TextButton onClick={() => (hasNote(hit) ? openNote(app, hit) : openSource(app, hit))}>{hit.label}</TextButton>
      </div>
      <div class="debrief-passage">{[hit.state, hit.open && `Open: ${hit.open}`].filter(Boolean).join("\n")}</div>
      <div class="debrief-hit-ref">
        {[KINDS[hit.type], !hit.path.endsWith(`${hit.ref}.md`) && hit.ref, hit.date].filter(Boolean).join(" · ")}{" "}
        {hit.isLatest && <span class="debrief-badge is-create">Latest</span>}{" "}
        {hit.isPrivate && <span class="debrief-badge">Private</span>}
      </div>
    </article>
  );
  const more = hits.slice(PASSAGES.shown);
  return (
    <>
      {hits.slice(0, PASSAGES.shown).map(passage)}
      {more.length > 0 && <Fold label="More passages">{more.map(passage)}</Fold>}
    </>
  );
}
