import { useMemo, useState } from "preact/hooks";
import type { Action, Change, Plan } from "#core";
import { folderOf, nameOf } from "../../shell/paths";
import { Banner, Fold, Icon } from "../controls";
import { Late, Paced } from "../paced";
import { ReportSections } from "../report";
import type { Drift } from "./drift";
import { Diff } from "./diff";
import { Preview } from "./preview";

const ACTIONS: Record<Action, string> = { create: "New", update: "Update", delete: "Trash" };

/** What the plan would write: the list of files over the chosen one. With no changes, the report says why. */
export function FilesPane({ plan, drifted }: { plan: Plan; drifted: Drift[] }) {
  const { changes, report } = plan;
  // A rename or a new session number gives a file another path, but leaves it in its place.
  const [chosen, choose] = useState({ path: "", index: 0 });
  const shown = changes.find(({ path }) => path === chosen.path) ?? changes[chosen.index] ?? changes[0];
  return (
    <>
      {changes.length > 1 && (
        <div class="debrief-file-list" role="radiogroup" aria-labelledby="debrief-file-list-name">
          <span id="debrief-file-list-name" hidden>
            File to show
          </span>
          {changes.map((change, index) => (
            <Paced key={change.path} rows={0.5}>
              <label>
                <input
                  type="radio"
                  name="debrief-file"
                  checked={change === shown}
                  onChange={() => choose({ path: change.path, index })}
                />
                <span class={`debrief-badge is-${change.action}`}>{ACTIONS[change.action]}</span>{" "}
                <span class="debrief-file-name">{nameOf(change.path)}</span>{" "}
                <span class="debrief-file-summary">{change.summary || folderOf(change.path)}</span>
              </label>
            </Paced>
          ))}
        </div>
      )}
      <div key={chosen} class="debrief-scroll">
        {drifted.length > 0 && <Drifted drifted={drifted} />}
        {shown ? (
          <File change={shown} />
        ) : (
          <div class="debrief-empty">
            <Icon name="file-check" />
            <h3>{report.title || "Nothing to change"}</h3>
          </div>
        )}
        <ReportSections sections={report.sections.filter((section) => section.copy || !shown)} />
      </div>
    </>
  );
}

function File({ change: { path, before, after, summary } }: { change: Change }) {
  const [previewing, setPreviewing] = useState(before === null);
  const preview = previewing ? after : null;
  const body = useMemo(
    () =>
      preview === null ? <Diff before={before ?? ""} after={after ?? ""} /> : <Preview path={path} text={preview} />,
    [preview, path, before, after],
  );
  return (
    <section class="debrief-file">
      <header>
        <div>
          <h3 class="debrief-file-name">{path}</h3>
          <div class="debrief-file-summary">{summary}</div>
        </div>
        {after !== null && (
          <div class="debrief-switch" role="group">
            <button type="button" class="debrief-plain" aria-pressed={!previewing} onClick={() => setPreviewing(false)}>
              Changes
            </button>
            <button type="button" class="debrief-plain" aria-pressed={previewing} onClick={() => setPreviewing(true)}>
              Preview
            </button>
          </div>
        )}
      </header>
      <Paced rows={8}>
        <Late>{body}</Late>
      </Paced>
    </section>
  );
}

function Drifted({ drifted }: { drifted: Drift[] }) {
  const edited = drifted.filter(({ cause }) => cause === "note");
  return (
    <div class="debrief-drift" tabIndex={-1}>
      <Banner tone="warning">
        <strong>Nothing was written.</strong> The vault changed while you were reviewing, so the plan was made again
        from the notes as they are now. Look it over, then accept.
      </Banner>
      {[...edited, ...drifted.filter(({ cause }) => cause === "plan")].map(({ path, cause, was, now }, index) => (
        <Fold
          key={path}
          label={cause === "note" ? `${path} changed` : `The plan for ${path} changed`}
          open={index === 0}
        >
          <Diff before={was ?? ""} after={now ?? ""} />
        </Fold>
      ))}
    </div>
  );
}
