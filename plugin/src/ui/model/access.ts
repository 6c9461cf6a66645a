import type { Disclosure, Provider } from "#core";
import { obsidianTransport, ollamaTransport, sleep, watchSuspension } from "../../host/network";
import type { Services } from "../../services";
import type { ModelAccess } from "../../shell/model/run";
import { configFor } from "../../shell/model/settings";
import { askConsent } from "./consent";
import { pasteReplies } from "./paste";

/** The provider as it is set up, with the consent and copy-and-paste dialogs. */
export function modelAccess(services: Services, provider: Provider): ModelAccess {
  const { app, settings, workspace } = services;
  const { secretName } = settings.model.servers[provider];
  // Copy and paste sends nothing, so its dialog shows the disclosure in place of a question.
  let disclosed: Disclosure["facts"] = [];
  return {
    config: configFor(settings.model, provider),
    key: secretName ? app.secretStorage.getSecret(secretName) : null,
    transport: provider === "ollama" ? ollamaTransport : obsidianTransport,
    sleep,
    watchSuspension,
    store: workspace.files.store,
    async consent(disclosure) {
      disclosed = disclosure.facts;
      return provider === "exchange" || askConsent(app, disclosure);
    },
    exchange: pasteReplies(services, () => disclosed),
  };
}
