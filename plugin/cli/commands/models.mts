import { listModels, testConnection } from "../../src/shell/model/run";
import { JSON_FLAG, type Command } from "../command.mts";
import { UsageError } from "../errors.mts";
import { modelAccess, SERVER_FLAGS } from "../model/access.mts";

export const models: Command = {
  name: "models",
  operands: "",
  summary: "List a provider's models, or with --model test that one",
  details: "Needs no vault, and sends nothing of yours.",
  flags: { ...SERVER_FLAGS, ...JSON_FLAG },
  async run(context) {
    const { args, engine, out } = context;
    const chosen = await modelAccess(context);
    if (!chosen) throw new UsageError("Name a provider with --provider.");
    const access = { ...chosen, progress: undefined, used: undefined };
    const model = args.text("model");
    if (model !== undefined) {
      await testConnection(engine, access);
      return args.has("json") ? out.json({ model, works: true }) : out.print(`${model} works.`);
    }
    const names = (await listModels(engine, access)) ?? [];
    if (args.has("json")) return out.json({ models: names });
    if (names.length === 0) out.note("The server has no models.");
    for (const name of names) out.print(name);
  },
};
