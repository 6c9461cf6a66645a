import { parseArgs } from "node:util";
import { UsageError } from "./errors.mts";

export interface Flag {
  /** What the help calls its value, such as `DIR`. A flag without one is a switch. */
  value?: string;
  help: string;
  short?: string;
  repeatable?: boolean;
}

/** By name, without the dashes. */
export type Flags = Record<string, Flag>;

/** A command's operands and flags, checked against the flags that it takes. */
export class Args {
  readonly operands: string[] = [];
  private readonly values = new Map<string, string[]>();

  constructor(argv: string[], flags: Flags) {
    for (const token of tokenize(argv, flags)) {
      if (token.kind === "positional") this.operands.push(token.value);
      if (token.kind !== "option") continue;

      const { name, rawName, value, inlineValue } = token;
      const flag = Object.hasOwn(flags, name) ? flags[name] : undefined;
      if (!flag) throw new UsageError(`Unknown flag ${rawName}.${suggestion(name, Object.keys(flags), "--")}`);
      if (!flag.value && value !== undefined) throw new UsageError(`${rawName} takes no value.`);
      if (flag.value && (value === undefined || (!inlineValue && value.startsWith("--")))) {
        throw new UsageError(`${rawName} needs a value: ${rawName} ${flag.value}.`);
      }
      if (flag.value && !flag.repeatable && this.has(name)) throw new UsageError(`${rawName} can be given only once.`);
      this.values.set(name, [...this.all(name), value ?? ""]);
    }
  }

  has(name: string): boolean {
    return this.values.has(name);
  }

  text(name: string): string | undefined {
    return this.all(name)[0];
  }

  all(name: string): string[] {
    return this.values.get(name) ?? [];
  }

  integer(name: string, { min, max }: { min: number; max: number }): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (/^[-+]?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new UsageError(`--${name} takes a whole number from ${min} to ${max}, not "${text}".`);
  }

  /** Which of these flags was given. They exclude each other. */
  oneOf<Name extends string>(...names: Name[]): Name | undefined {
    const given = names.filter((name) => this.has(name));
    if (given.length > 1) throw new UsageError(`--${given.join(" and --")} cannot be used together.`);
    return given[0];
  }
}

/** Splits a command line without judging it, so that the messages can be ours. */
export function tokenize(argv: string[], flags: Flags) {
  const options = Object.entries(flags).map(([name, { value, short }]) => {
    return [name, { type: value ? "string" : "boolean", ...(short && { short }) }] as const;
  });
  return parseArgs({ args: argv, options: Object.fromEntries(options), strict: false, tokens: true }).tokens;
}

/** A sentence that names the likely word for a mistyped one, or nothing. */
export function suggestion(typed: string, known: string[], prefix = ""): string {
  const pairs = (word: string) => [...` ${word}`].map((letter, index) => letter + (word[index] ?? " "));
  const likeness = (word: string) =>
    pairs(typed).filter((pair) => pairs(word).includes(pair)).length / (Math.max(word.length, typed.length) + 1);
  const [best] = known.filter((word) => likeness(word) >= 0.5).sort((a, b) => likeness(b) - likeness(a));
  return best ? ` Did you mean ${prefix}${best}?` : "";
}
