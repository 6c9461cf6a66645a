import type { TargetedKeyboardEvent } from "preact";
import type { Item, ItemDecision } from "#core";
import { IconButton } from "../controls";
import { useScreen } from "./context";

/** A line for the user to type, such as what happened in a scene. It counts once it holds something. */
export function OpenLine({ item, decision }: { item: Item; decision: ItemDecision | undefined }) {
  const { session, showInTranscript } = useScreen();
  const [start] = item.evidence;
  return (
    <div class="debrief-open-line">
      <textarea
        rows={1}
        dir="auto"
        enterkeyhint="next"
        placeholder={item.placeholder ?? ""}
        value={decision?.text ?? item.text}
        onInput={({ currentTarget: { value } }) =>
          session.decideItem(item.id, { text: value, selected: value.trim() !== "" }, { typing: true })
        }
        onKeyDown={goToNextOnEnter}
      />
      {start && (
        <IconButton icon="messages-square" label="Show in the transcript" onClick={() => showInTranscript(start)} />
      )}
      {item.badge && <div class="debrief-aside">{item.badge}</div>}
    </div>
  );
}

function goToNextOnEnter(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const pane = event.currentTarget.closest(".debrief-pane");
  const lines = [...(pane?.querySelectorAll<HTMLElement>(".debrief-open-line textarea") ?? [])];
  lines[lines.indexOf(event.currentTarget) + 1]?.focus();
}
