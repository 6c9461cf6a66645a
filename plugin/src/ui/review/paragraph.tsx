import type { TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import type { Item } from "#core";
import { classes } from "../controls";
import { useScreen } from "./context";
import { isTicked } from "./decisions";
import { ItemRow } from "./item-row";

/** Sentences as running text. A click on one opens its row below, to reword it, untick it or see its quotes. */
export function Paragraph({ items }: { items: Item[] }) {
  const { session } = useScreen();
  const [openId, setOpenId] = useState<string | null>(null);
  const open = items.find(({ id }) => id === openId);

  const sentence = (item: Item) => {
    const decision = session.decisions.items[item.id];
    const ticked = isTicked(item, decision);
    const toggle = () => setOpenId(item === open ? null : item.id);
    const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
      if (event.key === " ") session.decideItem(item.id, { selected: !ticked });
      else if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) toggle();
      else return;
      event.preventDefault();
    };
    return (
      <span key={item.id}>
        <span
          class={classes("debrief-sentence", !ticked && "is-off")}
          role="button"
          tabIndex={0}
          aria-expanded={item === open}
          onClick={toggle}
          onKeyDown={onKeyDown}
        >
          {ticked ? item.text : <del>{item.text}</del>}
        </span>{" "}
      </span>
    );
  };
  return (
    <div class="debrief-paragraph">
      <p dir="auto">{items.map(sentence)}</p>
      {open && <ItemRow key={open.id} item={open} startsEditing />}
    </div>
  );
}
