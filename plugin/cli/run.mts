import { version } from "../../manifest.json";
import { ProblemError } from "../src/engine/engine";
import { InterruptedError } from "../src/shell/apply/applier";
import { Args, suggestion, tokenize } from "./args.mts";
import { COMMON_FLAGS, type Command } from "./command.mts";
import { COMMANDS } from "./commands/table.mts";
import { Context } from "./context.mts";
import { EXIT, Stop, UsageError } from "./errors.mts";
import { commandHelp, overview } from "./help.mts";
import { PROGRAM, Output } from "./output.mts";
import { recoveryOffer } from "./recovery.mts";
import type { System } from "./system.mts";
import { cause } from "./vault/disk.mts";

/** Runs one command line, and resolves to its exit code. */
export async function run(argv: string[], system: System): Promise<number> {
  const out = new Output(system);
  let helpAt = PROGRAM;
  try {
    if (argv[0] === "help") argv = [...argv.slice(1), "--help"];
    const tokens = tokenize(
      argv,
      Object.assign({}, ...COMMANDS.map(({ flags }) => flags), COMMON_FLAGS) as Command["flags"],
    );
    const given = (flag: string) => tokens.some((token) => token.kind === "option" && token.name === flag);
    const words = tokens.filter((token) => token.kind === "positional");
    const command = COMMANDS.find(({ name }) => name.split(" ").every((word, index) => word === words[index]?.value));

    if (given("version") || (!command && given("v"))) out.print(version);
    else if (given("help") || argv.length === 0) out.print(command ? commandHelp(command) : overview(COMMANDS));
    else if (!command) throw unknownCommand(words[0]?.value);
    else {
      helpAt = `${PROGRAM} ${command.name}`;
      const nameAt = words.slice(0, command.name.split(" ").length).map((word) => word.index);
      const rest = argv.filter((_, index) => !nameAt.includes(index));
      const args = new Args(rest, { ...command.flags, ...COMMON_FLAGS });
      checkOperands(command, args.operands);
      await command.run(new Context(args, out, system));
    }
    return EXIT.done;
  } catch (error) {
    const stop = explain(error);
    out.note(stop.exitCode === EXIT.undecided ? stop.message : `Error: ${stop.message}`);
    if (stop instanceof UsageError) out.note(`See "${helpAt} --help".`);
    return stop.exitCode;
  }
}

function unknownCommand(word: string | undefined): UsageError {
  if (word === undefined) return new UsageError("Name a command.");
  const names = COMMANDS.map(({ name }) => name);
  const family = names.filter((name) => name.startsWith(`${word} `));
  if (family.length > 0) return new UsageError(`Choose one of: ${family.join(", ")}.`);
  return new UsageError(`Unknown command "${word}".${suggestion(word, names)}`);
}

function checkOperands({ name, operands }: Command, given: string[]): void {
  const wanted = operands.split(" ").filter(Boolean);
  const missing = wanted.filter((operand) => !operand.startsWith("["))[given.length];
  if (missing) throw new UsageError(`${missing.replace("...", "")} is missing: ${PROGRAM} ${name} ${operands}`);
  if (given.length > wanted.length && !operands.includes("...")) {
    throw new UsageError(`Unexpected "${given[wanted.length]}". Put quotes around a value that holds spaces.`);
  }
}

function explain(error: unknown): Stop {
  if (error instanceof Stop) return error;
  if (error instanceof InterruptedError) return new Stop(recoveryOffer(error.interrupted), EXIT.undecided);
  if (!(error instanceof ProblemError)) return new Stop(cause(error));

  const { code, message, choices } = error.problem;
  if (code === "several-campaigns") {
    const flags = choices.map((choice) => `  --campaign "${choice || "."}"`);
    return new Stop([message, ...flags].join("\n"), EXIT.undecided);
  }
  return new Stop(code === "no-campaign" ? `${message}\nTo set one up, run "${PROGRAM} init".` : message);
}
