import type { LeftOut } from "#core";
import { leftOutPlace, leftOutTitle } from "../../shell/left-out";
import { Fold } from "../controls";

/** What is in the file but in no turn, so that the user can see that no speech was lost. */
export function LeftOutList({ parts }: { parts: LeftOut[] }) {
  if (parts.length === 0) return null;
  return (
    <div class="debrief-left-out">
      <Fold label={leftOutTitle(parts)}>
        <div class="debrief-left-out-parts" tabIndex={0}>
          {parts.map((part) => (
            <p dir="auto">
              <span class="debrief-muted">{leftOutPlace(part, parts)}:</span> {part.text}
            </p>
          ))}
        </div>
      </Fold>
    </div>
  );
}
