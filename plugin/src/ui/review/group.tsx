import { Fragment } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Group, Item } from "#core";
import { Icon } from "../controls";
import { useScreen } from "./context";
import { canTick, decideItems, newItemId, tally } from "./decisions";
import { ItemList } from "./item-list";
import { Paragraph } from "./paragraph";
import { TextEditor } from "./text-editor";

export function GroupSection({ group, quiet }: { group: Group; quiet?: boolean }) {
  const headingId = useId();
  return (
    <section class="debrief-section" data-group={group.id} aria-labelledby={headingId}>
      <header>
        <h3 id={headingId}>{group.title}</h3>
        {!quiet && <Tally items={group.items} />}
        <TickAll items={group.items} headingId={headingId} />
      </header>
      <Contents group={group} quiet={quiet} />
    </section>
  );
}

/** It opens by itself for an item that the user has just put in it. */
export function FoldedGroup({ group }: { group: Group }) {
  const { session } = useScreen();
  const headingId = useId();
  const arrival = group.items.find(({ id }) => id === session.lastAdded)?.id;
  const [open, setOpen] = useState(arrival !== undefined);
  useLayoutEffect(() => {
    if (arrival) setOpen(true);
  }, [arrival]);
  return (
    <div class="debrief-fold debrief-folded-group" data-group={group.id}>
      <header>
        <button type="button" class="debrief-plain debrief-toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="chevron-right" />
          <span id={headingId}>{group.title}</span> <Tally items={group.items} />
        </button>
        {open && <TickAll items={group.items} headingId={headingId} />}
      </header>
      {open && <Contents group={group} quiet />}
    </div>
  );
}

function Contents({ group, quiet }: { group: Group; quiet?: boolean }) {
  return (
    <>
      {sectionsOf(group.items).map((items, index) => (
        <Fragment key={items[0]?.section || index}>
          {items[0]?.section && <h4 dir="auto">{items[0].section}</h4>}
          {group.prose && items.every(({ placeholder }) => !placeholder) ? (
            <Paragraph items={items} />
          ) : (
            <ItemList items={items} quiet={quiet} deciding={group.stage === "decide"} />
          )}
        </Fragment>
      ))}
      {group.adds && <Adder group={group.id} noun={group.adds} />}
    </>
  );
}

function sectionsOf(items: Item[]): Item[][] {
  const starts = items.flatMap(({ section }, index) => (index === 0 || typeof section === "string" ? [index] : []));
  return starts.map((start, index) => items.slice(start, starts[index + 1]));
}

function Tally({ items }: { items: Item[] }) {
  const ticked = tally(items, useScreen().session.decisions);
  return <span class="debrief-count">{`${ticked} of ${items.length}`}</span>;
}

function TickAll({ items, headingId }: { items: Item[]; headingId: string }) {
  const { session } = useScreen();
  const { decisions } = session;
  const ticks = items.filter((item) => !item.placeholder);
  const sure = ticks.filter((item) => !item.doubt && canTick(item, decisions.items[item.id]));
  if (sure.length < 2) return null;
  const all = tally(sure, decisions) === sure.length;
  // Clearing a group clears its doubtful items too, but only the user's own tick brings one of those in.
  const tickAll = () => {
    const ids = (all ? ticks : sure).map((item) => item.id);
    session.decide(decideItems(session.decisions, ids, { selected: !all }));
  };
  return (
    <button
      type="button"
      class="debrief-plain debrief-link debrief-tick-all"
      aria-describedby={headingId}
      onClick={tickAll}
    >
      {all ? "Untick all" : "Tick all"}
    </button>
  );
}

export function Adder({ group, noun }: { group: string; noun: string }) {
  const { session } = useScreen();
  const [id, setId] = useState<string | null>(null);
  const button = useRef<HTMLButtonElement>(null);
  const refocus = useRef(false);
  useLayoutEffect(() => {
    if (refocus.current) button.current?.focus();
    refocus.current = false;
  });

  if (id === null) {
    return (
      <button ref={button} type="button" class="debrief-plain debrief-add" onClick={() => setId(newItemId())}>
        <Icon name="plus" />
        Add {noun}
      </button>
    );
  }
  const item = (text: string) => (text ? { id, group, text } : null);
  return (
    <div class="debrief-adder">
      <TextEditor
        label={`New ${noun}`}
        initial=""
        typed={(text) => session.keepUnfinished(item(text))}
        done={(text, byKey) => {
          const finished = item(text ?? "");
          if (finished) session.add(finished);
          else session.keepUnfinished(null);
          refocus.current = byKey;
          setId(null);
        }}
      />
    </div>
  );
}
