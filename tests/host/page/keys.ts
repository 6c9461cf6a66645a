interface Handler {
  modifiers: string[] | null;
  key: string | null;
  listener: (event: KeyboardEvent, context: object) => unknown;
}

export class Scope {
  #handlers: Handler[] = [];

  constructor(readonly parent?: Scope) {}

  register(modifiers: Handler["modifiers"], key: Handler["key"], listener: Handler["listener"]) {
    const handler = { modifiers, key, listener };
    this.#handlers.push(handler);
    return handler;
  }

  unregister(handler: Handler) {
    this.#handlers = this.#handlers.filter((other) => other !== handler);
  }

  /** The earliest handler for a key wins, so a modal's own Escape comes before a plugin's. */
  handle(event: KeyboardEvent): unknown {
    const handler = this.#handlers.find((candidate) => matches(candidate, event));
    return handler ? handler.listener(event, { key: event.key }) : this.parent?.handle(event);
  }
}

function matches({ modifiers, key }: Handler, event: KeyboardEvent) {
  if (key !== null && key.toLowerCase() !== event.key.toLowerCase()) return false;
  const wanted = modifiers?.map((name) => (name === "Mod" ? "Ctrl" : name));
  const held = { Ctrl: event.ctrlKey, Meta: event.metaKey, Shift: event.shiftKey, Alt: event.altKey };
  return !wanted || Object.entries(held).every(([name, down]) => wanted.includes(name) === down);
}

export class Keymap {
  #scopes: Scope[] = [];

  constructor(fallback: () => Scope) {
    const dispatch = (event: KeyboardEvent) => {
      if ((this.#scopes.at(-1) ?? fallback()).handle(event) !== false) return;
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener("keydown", dispatch, true);
  }

  pushScope(scope: Scope) {
    this.#scopes.push(scope);
  }

  popScope(scope: Scope) {
    this.#scopes = this.#scopes.filter((other) => other !== scope);
  }

  static isModEvent(event?: MouseEvent | KeyboardEvent | null) {
    return event?.ctrlKey || (event instanceof MouseEvent && event.button === 1) ? "tab" : false;
  }

  static isModifier(event: MouseEvent | KeyboardEvent, modifier: string) {
    return event.getModifierState(modifier === "Mod" || modifier === "Ctrl" ? "Control" : modifier);
  }
}
