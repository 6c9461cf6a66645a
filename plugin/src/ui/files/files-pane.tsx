import { useMemo, useState } from "preact/hooks";
import type { Action, Change, Plan } from "#core";
import { Banner, Fold, Icon } from "../controls";
import { ReportSections } from "../report";
import type { Drift } from "../review/drift";
import { fileName } from "../words";
import { Diff } from "./diff";
import { Preview } from "./preview";

const ACTIONS: Record<Action, string> = { create: "New", update: "Update", delete: "Trash" };

/** What the plan would write. With no changes, its report says why. */
export function FilesPane({ plan, drifted }: { plan: Plan; drifted: Drift[] }) {
  const { changes, report } = plan;
  /** By path. The first file is open until the user says otherwise, even as a new title or number renames it. */
  const [opened, setOpened] = useState(new Map<string, boolean>());
  const toCopy = report.sections.filter((section) => section.copy);
  return (
    <div class="debrief-scroll">
      {drifted.length > 0 && <Drifted drifted={drifted} />}
      {changes.map((change, index) => {
        const open = opened.get(change.path) ?? index === 0;
        const toggle = () => setOpened(new Map(opened).set(change.path, !open));
        return <FileCard key={index === 0 ? "" : change.path} change={change} open={open} toggle={toggle} />;
      })}
      {changes.length === 0 && (
        <div class="debrief-empty">
          <Icon name="file-check" />
          <h3>{report.title || "Nothing to change"}</h3>
        </div>
      )}
      <ReportSections sections={changes.length === 0 ? report.sections : toCopy} />
    </div>
  );
}

function FileCard({ change, open, toggle }: { change: Change; open: boolean; toggle: () => void }) {
  const { path, action, before, after, summary } = change;
  const [chosen, choose] = useState<"diff" | "preview" | null>(null);
  const mode = after === null ? "diff" : (chosen ?? (before === null ? "preview" : "diff"));
  const body = useMemo(
    () =>
      open &&
      (mode === "diff" ? (
        <Diff before={before ?? ""} after={after ?? ""} />
      ) : (
        <Preview path={path} text={after ?? ""} />
      )),
    [open, mode, path, before, after],
  );
  const name = fileName(path);
  return (
    <section class="debrief-file" data-path={path}>
      <header>
        <button type="button" class="debrief-plain debrief-toggle" aria-expanded={open} onClick={toggle}>
          <Icon name="chevron-right" />
          <span class="debrief-file-title">
            <span class="debrief-file-name">{name}</span>{" "}
            <span class={`debrief-badge is-${action}`}>{ACTIONS[action]}</span>
            <span class="debrief-file-summary">
              {[path.slice(0, -name.length), summary].filter(Boolean).join(" · ")}
            </span>
          </span>
        </button>
        {open && after !== null && (
          <div class="debrief-switch" role="group">
            <button type="button" class="debrief-plain" aria-pressed={mode === "diff"} onClick={() => choose("diff")}>
              Changes
            </button>
            <button
              type="button"
              class="debrief-plain"
              aria-pressed={mode === "preview"}
              onClick={() => choose("preview")}
            >
              Preview
            </button>
          </div>
        )}
      </header>
      {body}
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
