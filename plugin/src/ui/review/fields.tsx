import { useId } from "preact/hooks";
import type { Field } from "#core";
import { classes } from "../controls";
import { Paced } from "../paced";
import { useScreen } from "./context";

export function Fields({ fields }: { fields: Field[] }) {
  if (fields.length === 0) return null;
  return (
    <div class="debrief-fields">
      {fields.map((field) => (
        <Paced key={field.id} rows={1}>
          <FieldInput field={field} />
        </Paced>
      ))}
    </div>
  );
}

export function FieldInput({ field }: { field: Field }) {
  const { session } = useScreen();
  const errorId = useId();
  // What the user typed wins over the core's tidied value, or a re-plan would move their caret.
  const value = session.decisions.fields[field.id] ?? field.value;
  const set = (typed: string) =>
    session.decide(
      { ...session.decisions, fields: { ...session.decisions.fields, [field.id]: typed } },
      { typing: field.kind !== "toggle" },
    );
  const validity = { "aria-invalid": field.error !== null, "aria-describedby": field.error ? errorId : undefined };
  return (
    <>
      <div class={classes(`debrief-field is-${field.kind}`, field.error && "is-blocking")} data-field={field.id}>
        <label>
          <span>{field.label}</span>
          {field.kind === "toggle" ? (
            <input
              type="checkbox"
              checked={value === "true"}
              onChange={(event) => set(String(event.currentTarget.checked))}
              {...validity}
            />
          ) : field.kind === "date" ? (
            <input type="date" value={value} onInput={(event) => set(event.currentTarget.value)} {...validity} />
          ) : (
            <input type="text" value={value} onInput={(event) => set(event.currentTarget.value)} {...validity} />
          )}
        </label>
      </div>
      {field.error && (
        <div id={errorId} class="debrief-error">
          {field.error}
        </div>
      )}
    </>
  );
}
