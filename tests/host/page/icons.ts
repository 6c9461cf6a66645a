import type * as Lucide from "lucide";

// Loaded as a script of its own: bundling its two thousand modules for each test file is slow.
declare const lucide: typeof Lucide;

/** Unlike the app, which draws nothing, this throws on an unknown name. */
export function getIcon(name: string) {
  const id = name.replace(/^lucide-/, "");
  const key = id.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  const shape = (lucide.icons as Record<string, Lucide.IconNode>)[key];
  if (!shape) throw new Error(`There is no icon named ${name}.`);
  return lucide.createElement(shape, { class: `svg-icon lucide-${id}` });
}

export function setIcon(parent: HTMLElement, name: string) {
  parent.firstChild?.remove();
  parent.append(getIcon(name));
}

export function setTooltip(element: HTMLElement, text: string) {
  element.setAttr("aria-label", text);
}
