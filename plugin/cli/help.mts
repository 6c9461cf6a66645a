import { COMMON_FLAGS, type Command } from "./command.mts";
import { columns, PROGRAM } from "./output.mts";

export function overview(commands: Command[]): string {
  return [
    "Turn a tabletop game's transcript into a linked campaign wiki.",
    `Usage: ${PROGRAM} COMMAND [--vault DIR] [flags]`,
    `Commands:\n${columns(commands.map((command) => [usage(command), command.summary]))}`,
    `Run "${PROGRAM} COMMAND --help" for a command's flags, and "${PROGRAM} --version" for the version.`,
  ].join("\n\n");
}

export function commandHelp(command: Command): string {
  const flags = Object.entries({ ...command.flags, ...COMMON_FLAGS }).map(([name, flag]): [string, string] => [
    `${flag.short ? `-${flag.short}, ` : ""}--${name} ${flag.value ?? ""}`,
    flag.repeatable ? `${flag.help} (repeatable)` : flag.help,
  ]);
  const about = [`${command.summary}.`, command.details].filter(Boolean).join("\n");
  return [`Usage: ${PROGRAM} ${usage(command)} [flags]`, about, `Flags:\n${columns(flags)}`].join("\n\n");
}

function usage({ name, operands }: Command): string {
  return `${name} ${operands}`.trimEnd();
}
