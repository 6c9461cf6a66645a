import { useRef } from "preact/hooks";
import type { Item } from "#core";
import { count } from "../../shell/words";
import { Fold } from "../controls";
import { Paced } from "../paced";
import { useScreen } from "./context";
import { isTicked, tally } from "./decisions";
import { ItemRow } from "./item-row";

interface Props {
  items: Item[];
  /** Quotes are shown only when asked for. */
  quiet?: boolean;
  /** The items are there to be decided on: doubts stand in the open, but for those about a name, and what is claimed about each is folded. */
  deciding?: boolean;
  nested?: boolean;
}

/** A doubtful item stays in its fold when it is ticked, so that nothing moves under the pointer. */
export function ItemList({ items, quiet, deciding, nested }: Props) {
  const { decisions } = useScreen().session;
  const doubted = useRef(new Set<string>()).current;
  for (const item of items) if (item.doubt && (!deciding || item.entity)) doubted.add(item.id);
  const doubtful = items.filter((item) => doubted.has(item.id));
  const ticked = tally(doubtful, decisions);

  const isScene = items.some(({ placeholder }) => placeholder);
  const offered = isScene ? `${count(doubtful.length, "passage")} to pick from` : `${doubtful.length} doubtful`;

  const claimsAbout = ({ children }: Item) => {
    const claims = <ItemList items={children} quiet={quiet || deciding} nested />;
    return (
      <div class="debrief-children">
        {deciding ? <Fold label={count(children.length, "detail")}>{claims}</Fold> : claims}
      </div>
    );
  };
  const list = (listed: Item[]) =>
    listed.length > 0 && (
      <ul class="debrief-items">
        {listed.map((item) => (
          <li key={item.id}>
            <Paced rows={1}>
              <ItemRow item={isScene ? { ...item, doubt: null } : item} quiet={quiet} nested={nested} />
              {item.children.length > 0 && isTicked(item, decisions.items[item.id]) && claimsAbout(item)}
            </Paced>
          </li>
        ))}
      </ul>
    );
  return (
    <>
      {list(items.filter((item) => !doubted.has(item.id)))}
      {doubtful.length > 0 && (
        <Fold label={`${offered}${ticked > 0 ? `, ${ticked} ticked` : ""}`}>{list(doubtful)}</Fold>
      )}
    </>
  );
}
