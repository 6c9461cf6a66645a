import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useScreen } from "./context";

interface Props {
  label: string;
  initial: string;
  typed: (text: string) => void;
  /** `text` is null when the user cancelled. `byKey` is false when they moved the focus elsewhere themselves. */
  done: (text: string | null, byKey: boolean) => void;
}

const MOUSE_EVENTS = ["mousedown", "mouseup"] as const;

/** Edits one paragraph in place. It owns its text, so no re-plan can disturb the typing. */
export function TextEditor({ label, initial, typed, done }: Props) {
  const { escape } = useScreen();
  const hintId = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const finished = useRef(false);
  const pressedElsewhere = useRef(false);

  const text = () => area.current?.value.replace(/\s+/g, " ").trim() ?? "";
  const finish = (result: string | null, byKey: boolean) => {
    if (finished.current) return;
    finished.current = true;
    done(result, byKey);
  };
  const fit = () => {
    area.current?.setCssProps({ "--debrief-editor-height": "auto" });
    area.current?.setCssProps({ "--debrief-editor-height": `${area.current.scrollHeight + 2}px` });
  };

  useLayoutEffect(() => {
    const element = area.current;
    if (!element) return;
    element.value = initial;
    fit();
    element.focus();
    const cancel = () => finish(null, true);
    escape.current = cancel;

    // A click elsewhere ends the edit, but only on release: closing moves what is below, and the click would miss.
    const onMouse = ({ type, target }: MouseEvent) => {
      if (type === "mousedown") pressedElsewhere.current = target !== element;
      else if (pressedElsewhere.current) finish(text(), false);
    };
    const { doc } = element;
    for (const type of MOUSE_EVENTS) doc.addEventListener(type, onMouse, true);
    return () => {
      for (const type of MOUSE_EVENTS) doc.removeEventListener(type, onMouse, true);
      if (escape.current === cancel) escape.current = null;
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
        onBlur={({ currentTarget }) => {
          // Switching to another window blurs it too, but leaves it the active element.
          if (!pressedElsewhere.current && currentTarget.doc.activeElement !== currentTarget) finish(text(), false);
        }}
      />
      <div id={hintId} class="debrief-hint">
        Enter to keep, Esc to cancel
      </div>
    </div>
  );
}
