import type { Disclosure, ModelConfig } from "#core";
import type { Services } from "../../services";
import { isDebriefed } from "../../shell/debrief";
import type { Job } from "../../shell/job";
import { consult, replay } from "../../shell/model/run";
import { configFor, destinationOf } from "../../shell/model/settings";
import type { ReviewAction } from "../review/session";
import { modelAccess } from "./access";
import { askConsentOnce } from "./consent";
import { withModel } from "./with-model";

export function modelAction(services: Services, job: Job): ReviewAction {
  const { settings } = services;
  return {
    label: "Read with a model",
    icon: "sparkles",
    // A sync may change the settings while the review is open.
    get note() {
      const { provider } = settings.model;
      return provider === "none" ? undefined : whatHappens(configFor(settings.model, provider));
    },
    async run({ decisions }) {
      const read = await withModel(services, "Reading with a model", (access) => {
        const { config } = access;
        const consent = (disclosure: Disclosure) =>
          config.provider === "exchange"
            ? access.consent(disclosure)
            : askConsentOnce(services, destinationOf(config), disclosure);
        return consult(job, decisions, { ...access, consent });
      });
      return read ?? false;
    },
    async resume({ decisions, review }) {
      const { provider } = settings.model;
      // Such a debrief asks the model nothing, which would pass for having all its answers.
      const isUndecided = review.questions.some(({ id, answer }) => id === "sessions" && answer === null);
      if (provider === "none" || isUndecided || isDebriefed(review)) return false;
      // Settings that cannot be used are reported when the user asks for the model.
      return replay(job, decisions, modelAccess(services, provider)).catch(() => false);
    },
  };
}

function whatHappens({ provider, model }: ModelConfig): string {
  if (provider === "exchange") return "Next, you copy the prompt into your chat.";
  return `The transcript goes to ${model || "the model in your settings"}.`;
}
