import type { Modal } from "obsidian";

/** A click beside a modal closes it. Where that would end paid or pasted work, only Escape and the buttons should. */
export function ignoreStrayClicks({ containerEl, modalEl }: Modal): void {
  const ignore = (event: Event) => {
    if (!event.composedPath().includes(modalEl)) event.stopPropagation();
  };
  containerEl.addEventListener("click", ignore, { capture: true });
}
