// What a review found. A debrief has three parts: what needs a decision, the recap as it will read, and the rest.

import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import type { Field, Group, Item, Review, Stage } from "#core";
import { Banner, Fold, Icon } from "../controls";
import { Paced } from "../paced";
import { useScreen } from "./context";
import { Fields } from "./fields";
import { Adder, FoldedGroup, GroupSection } from "./group";
import { allSpeakers, isFieldOf, QuestionList, QuestionSection } from "./questions";

const HEAD_FIELDS = ["title", "session", "date"];
const STOPS = ".debrief-tick:enabled, .debrief-sentence, .debrief-toggle";

export function hasFindings({ questions, fields, groups }: Review): boolean {
  return questions.length + fields.length > 0 || groups.some((group) => group.items.length > 0 || group.adds);
}

/** Whether the review sets a text to read apart from the rest. Otherwise it is one list. */
export function isStaged({ groups }: Review): boolean {
  return groups.some(({ stage }) => stage === "read") && groups.some(({ stage }) => stage === "folded");
}

/** Whatever its group, a name that would get a note of its own is there to be decided on. */
function groupsAt({ groups }: Review, stage: Stage): Group[] {
  const isNew = (item: Item) => item.entity?.known === false;
  const folded = groups.filter((group) => group.stage === "folded");
  const items = folded.flatMap((group) => group.items.filter(isNew));
  const all: Group[] = [
    ...groups.map((group) =>
      folded.includes(group) ? { ...group, items: group.items.filter((it) => !isNew(it)) } : group,
    ),
    { id: "new-notes", title: "New notes", items, adds: null, stage: "decide", prose: false },
  ];
  return all.filter((group) => group.stage === stage && group.items.length > 0);
}

function ownFields({ fields, questions }: Review): Field[] {
  return fields.filter(({ id }) => !questions.some((question) => isFieldOf(question, id)));
}

/** With `recapApart`, the recap is left to a {@link RecapPane}. */
export function FindingsPane({ recapApart }: { recapApart: boolean }) {
  const { review, speakersConfirmed } = useScreen().session;
  const asked = review.questions.filter(({ topic }) => topic !== "speaker" || !speakersConfirmed);
  return (
    <Scroll>
      <Warnings warnings={review.warnings} />
      <QuestionSection topic="other" />
      {!speakersConfirmed && <QuestionSection topic="speaker" />}
      <QuestionSection topic="name" />
      <QuestionSection topic="conflict" />
      <Groups groups={groupsAt(review, "decide")} />
      {recapApart && asked.length + groupsAt(review, "decide").length === 0 && (
        <p class="debrief-settled">
          <Icon name="check" /> Nothing needs a decision.
        </p>
      )}
      {!recapApart && <Recap />}
      <Rest />
    </Scroll>
  );
}

export function RecapPane() {
  return (
    <Scroll>
      <Recap />
    </Scroll>
  );
}

function Recap() {
  const { review } = useScreen().session;
  const staged = isStaged(review);
  const fields = ownFields(review).filter(({ id }) => !staged || HEAD_FIELDS.includes(id));
  return (
    <div class={staged ? "debrief-recap" : undefined}>
      <Fields fields={fields} />
      <Groups groups={groupsAt(review, "read")} quiet={staged} />
    </div>
  );
}

function Rest() {
  const { review, speakersConfirmed } = useScreen().session;
  const staged = isStaged(review);
  const folded = groupsAt(review, "folded");
  const empty = review.groups.filter(({ id, items, stage }) =>
    stage === "folded" ? folded.every((group) => group.id !== id) : items.length === 0,
  );
  const speakers = speakersConfirmed ? allSpeakers(review) : review.settledSpeakers;
  const nounOf = ({ adds, title }: Group) => (staged ? `${adds}` : `to ${title}`);
  const adders = empty.map((group) => group.adds && <Adder key={group.id} group={group.id} noun={nounOf(group)} />);
  const adding = <div class="debrief-adders">{adders}</div>;
  return (
    <section class="debrief-section debrief-rest">
      {folded.length > 0 && (
        <header>
          <h3>The rest</h3>
        </header>
      )}
      {folded.map((group) => (
        <FoldedGroup key={group.id} group={group} />
      ))}
      {speakers.length > 0 && (
        <Fold label="Speakers">
          <QuestionList questions={speakers} />
        </Fold>
      )}
      {adders.some(Boolean) && (staged ? <Fold label="Add something else">{adding}</Fold> : adding)}
      {staged && <Fields fields={ownFields(review).filter(({ id }) => !HEAD_FIELDS.includes(id))} />}
    </section>
  );
}

function Groups({ groups, quiet }: { groups: Group[]; quiet?: boolean }) {
  return (
    <>
      {groups.map((group) => (
        <Paced key={group.id} rows={1}>
          <GroupSection group={group} quiet={quiet} />
        </Paced>
      ))}
    </>
  );
}

export function Warnings({ warnings }: { warnings: string[] }) {
  return (
    <>
      {warnings.map((warning) => (
        <Banner tone="warning">{warning}</Banner>
      ))}
    </>
  );
}

function Scroll({ children }: { children: ComponentChildren }) {
  return (
    <div class="debrief-scroll" onKeyDown={stepThroughTicks}>
      {children}
    </div>
  );
}

/** The up and down arrows go from one checkbox to the next, past each item's other controls. */
function stepThroughTicks(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>(STOPS)];
  const at = stops.findIndex((stop) => stop === event.target);
  if (at < 0) return;
  event.preventDefault();
  stops[at + step]?.focus();
}
