import type { Decisions, Disclosure } from "#core";
import type { Services } from "../../services";
import type { Job } from "../../shell/job";
import { consult, replay } from "../../shell/model/run";
import { destinationOf } from "../../shell/model/settings";
import type { ReviewAction } from "../review/session";
import { modelAccess } from "./access";
import { askConsentOnce } from "./consent";
import { withModel } from "./with-model";

export function modelAction(services: Services, job: Job): ReviewAction {
  return {
    label: "Read with a model",
    icon: "sparkles",
    async run({ decisions }) {
      await readWithModel(services, job, decisions);
    },
  };
}

/** Resolves to whether the job now has the model's answers. */
export async function readWithModel(services: Services, job: Job, decisions: Decisions): Promise<boolean> {
  const read = await withModel(services, "Reading with a model", (access) => {
    const { config } = access;
    const consent = (disclosure: Disclosure) =>
      config.provider === "exchange"
        ? access.consent(disclosure)
        : askConsentOnce(services, destinationOf(config), disclosure);
    return consult(job, decisions, { ...access, consent });
  });
  return read ?? false;
}

/** Gives the job the answers that the chosen model gave before, if they are all saved. Asks and sends nothing. */
export async function restoreModelResult(services: Services, job: Job, decisions: Decisions): Promise<boolean> {
  const { provider } = services.settings.model;
  // Settings that cannot be used are reported when the user asks for the model.
  return provider !== "none" && replay(job, decisions, modelAccess(services, provider)).catch(() => false);
}
