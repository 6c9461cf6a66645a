import type { Services } from "../../services";
import type { Job } from "../../shell/job";
import { consult } from "../../shell/model/run";
import type { ReviewAction } from "../review/session";
import { withModel } from "./with-model";

/** The review opens without a model, so that passages can go off the record before anything is sent. */
export function modelAction(services: Services, job: Job): ReviewAction {
  return {
    label: "Read with a model",
    icon: "sparkles",
    async run({ decisions }) {
      await withModel(services, "Reading with a model", (access) => consult(job, decisions, access));
    },
  };
}
