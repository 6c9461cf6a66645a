import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Item, ItemDecision } from "#core";
import { classes, IconButton, TextButton } from "../controls";
import { useScreen } from "./context";
import { canTick, isAdded, isTicked, removeAdded } from "./decisions";
import { EntityOptions, KINDS } from "./entity-options";
import { OpenLine } from "./open-line";
import { Quotes } from "./quotes";
import { TextEditor } from "./text-editor";

interface Props {
  item: Item;
  /** Its quotes are shown only when asked for, and a click on its text edits it. */
  quiet?: boolean;
  /** It is a claim about an entity, whose badge says of what sort and so goes first. */
  nested?: boolean;
  startsEditing?: boolean;
}

/** Every plan brings new objects. Handing Preact the same element for the same content lets it skip the row. */
export function ItemRow(props: Props) {
  const { session } = useScreen();
  const { item, quiet } = props;
  const decision = session.decisions.items[item.id];
  const justAdded = item.id === session.lastAdded;
  // What the user typed shows at once. The core's text follows, with any renames applied to it.
  const text = (session.pending && decision?.text) || item.text;
  const content = JSON.stringify({ ...item, text, children: null });
  return useMemo(
    () =>
      item.placeholder ? (
        <OpenLine item={item} decision={decision} />
      ) : (
        <Row {...props} item={{ ...item, text }} decision={decision} justAdded={justAdded} />
      ),
    [content, decision, justAdded, quiet],
  );
}

function Row(props: Props & { decision: ItemDecision | undefined; justAdded: boolean }) {
  const { item, decision, justAdded, quiet, nested, startsEditing } = props;
  const { session } = useScreen();
  const id = useId();
  const row = useRef<HTMLDivElement>(null);
  /** While it is edited: the decision's text to go back to on Escape. */
  const [editing, setEditing] = useState<{ earlier: ItemDecision["text"] } | null>(
    startsEditing && !item.fixed ? { earlier: decision?.text } : null,
  );
  const [quotesAsked, setQuotesAsked] = useState(false);
  const [optionsOpen, setOptionsOpen] = useState(false);
  useLayoutEffect(() => {
    if (justAdded) row.current?.scrollIntoView({ block: "nearest" });
  }, [justAdded]);

  const { entity, text } = item;
  const ticked = isTicked(item, decision);
  const ignored = decision?.ignore ?? false;
  const editable = !item.fixed && !entity?.known && !ignored && !decision?.mergeInto;
  const editsOnClick = editable && (quiet || startsEditing);
  const decide = (change: ItemDecision) => session.decideItem(item.id, change);
  const edit = () => setEditing({ earlier: decision?.text });
  const label = entity?.known === false ? KINDS.find(([kind]) => kind === entity.kind)?.[1] : item.badge;
  const badge = label && <span class="debrief-badge">{label}</span>;
  const about = { "aria-describedby": `${id}-text` };

  return (
    <div ref={row} class={classes("debrief-item", !ticked && "is-off", entity && "is-entity", justAdded && "is-new")}>
      <input
        id={id}
        type="checkbox"
        class="debrief-tick"
        aria-labelledby={`${id}-text`}
        checked={ticked}
        disabled={!canTick(item, decision)}
        onChange={(event) => decide({ selected: event.currentTarget.checked })}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !editable) return;
          event.preventDefault();
          edit();
        }}
      />
      <div class="debrief-item-head">
        {nested && !editing && badge}
        <label
          id={`${id}-text`}
          for={editsOnClick ? undefined : id}
          class={classes("debrief-item-text", editsOnClick && "is-editable")}
          dir="auto"
          hidden={editing !== null}
          onClick={editsOnClick ? edit : undefined}
        >
          {text}
        </label>
        {editing ? (
          <TextEditor
            label={entity ? "Name" : "Text"}
            initial={text}
            typed={(typed) => session.decideItem(item.id, { text: typed || editing.earlier }, { typing: true })}
            done={(typed, byKey) => {
              if (typed === null) decide({ text: editing.earlier });
              if (byKey) row.current?.querySelector("input")?.focus();
              setEditing(null);
            }}
          />
        ) : (
          <>
            {!nested && badge}
            {entity && entity.aliases.length > 0 && <span class="debrief-aside">also {entity.aliases.join(", ")}</span>}
          </>
        )}
      </div>
      <div class="debrief-item-actions">
        {quiet && item.evidence.length > 0 && (
          <IconButton
            icon="quote"
            label="What was said"
            aria-expanded={quotesAsked}
            onClick={() => setQuotesAsked(!quotesAsked)}
            {...about}
          />
        )}
        {editable && <IconButton icon="pencil" label={entity ? "Rename" : "Edit"} onClick={edit} {...about} />}
        {entity && !entity.known && !ignored && (
          <IconButton
            icon="more-horizontal"
            label="Change kind or merge"
            aria-expanded={optionsOpen}
            onClick={() => setOptionsOpen(!optionsOpen)}
            {...about}
          />
        )}
        {item.ignorable && !ignored && (
          <IconButton
            icon="ban"
            label={entity ? "Ignore for good" : "Dismiss for good"}
            onClick={() => decide({ ignore: true })}
            {...about}
          />
        )}
        {isAdded(item.id) && (
          <IconButton
            icon="trash-2"
            label="Remove"
            onClick={() => session.decide(removeAdded(session.decisions, item.id))}
            {...about}
          />
        )}
      </div>
      <div class="debrief-item-body">
        {!editing &&
          reversals(item, decision).map(({ key, done, undo }) => (
            <div key={key} class="debrief-decided">
              {done}{" "}
              <TextButton onClick={() => decide({ [key]: undefined })} {...about}>
                {undo}
              </TextButton>
            </div>
          ))}
        {entity?.mergedInto && !decision?.mergeInto && (
          <div class="debrief-decided">Merged into {entity.mergedInto}.</div>
        )}
        {entity && optionsOpen && !ignored && <EntityOptions id={item.id} entity={entity} />}
        {item.doubt && <div class="debrief-doubt">{item.doubt}</div>}
        {(!quiet || quotesAsked) && (
          <Quotes evidence={item.evidence} claim={entity ? undefined : text} brief={entity ? true : undefined} />
        )}
        {item.against && (
          <div class="debrief-against">
            <q dir="auto">{item.against.text}</q>{" "}
            <span class="debrief-source">
              {item.against.path}, line {item.against.line}
            </span>
          </div>
        )}
      </div>
    </div>
  );
}

/** What the user did to the item, each with the way to take it back. */
function reversals({ entity }: Item, decision: ItemDecision = {}) {
  const made: { key: keyof ItemDecision; done: string; undo: string }[] = [];
  if (decision.ignore) {
    const done = `${entity ? "Ignored" : "Dismissed"} in this and later debriefs.`;
    return [{ key: "ignore", done, undo: "Bring back" }];
  }
  if (decision.mergeInto) {
    return [{ key: "mergeInto", done: `Merged into ${entity?.mergedInto ?? "another"}.`, undo: "Undo merge" }];
  }
  if (decision.text) {
    made.push({ key: "text", done: entity ? "Renamed." : "Edited.", undo: entity ? "Undo rename" : "Undo edit" });
  }
  if (decision.kind) made.push({ key: "kind", done: "Kind changed.", undo: "Undo kind" });
  return made;
}
