import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useScreen } from "./context";

interface Props {
  label: string;
  initial: string;
  typed: (text: string) => void;
  /** `text` is null when the user cancelled. `byKey` is false when they moved the focus elsewhere themselves. */
  done: (text: string | null, byKey: boolean) => void;
}

/** Edits one paragraph in place. It owns its text, so no re-plan can disturb the typing. */
export function TextEditor({ label, initial, typed, done }: Props) {
  const { escape } = useScreen();
  const hintId = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const finished = useRef(false);

  const text = () => area.current?.value.replace(/\s+/g, " ").trim() ?? "";
  const finish = (result: string | null, byKey: boolean) => {
    if (finished.current) return;
    finished.current = true;
    escape.current = null;
    done(result, byKey);
  };
  const fit = () => {
    area.current?.setCssProps({ "--debrief-editor-height": "auto" });
    area.current?.setCssProps({ "--debrief-editor-height": `${area.current.scrollHeight + 2}px` });
  };

  useLayoutEffect(() => {
    if (!area.current) return;
    area.current.value = initial;
    fit();
    area.current.focus();
    escape.current = () => finish(null, true);
    return () => {
      if (!finished.current) escape.current = null;
      // Being taken off the screen is not the user leaving it.
      finished.current = true;
    };
  }, []);

  return (
    <div class="debrief-editor">
      <textarea
        ref={area}
        rows={1}
        dir="auto"
        aria-label={label}
        aria-describedby={hintId}
        enterkeyhint="done"
        onInput={() => {
          fit();
          typed(text());
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          finish(text(), true);
        }}
        onBlur={(event) => {
          // Switching to another window blurs it too, but leaves it the active element.
          if (event.currentTarget.doc.activeElement !== event.currentTarget) finish(text(), false);
        }}
      />
      <div id={hintId} class="debrief-hint">
        Enter to keep, Esc to cancel
      </div>
    </div>
  );
}
