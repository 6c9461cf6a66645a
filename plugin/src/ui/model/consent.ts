import type { App } from "obsidian";
import type { Disclosure } from "#core";
import type { Services } from "../../services";
import { saveOrTell } from "../rows";
import { Dialog } from "../dialogs/dialog";

const HOLDING_BACK = "To hold a passage back, cancel and mark it off the record in the review's transcript.";

export async function askConsent(
  app: App,
  { facts, leavesDevice }: Disclosure,
  advice = HOLDING_BACK,
  title = "Send this to the model?",
): Promise<boolean> {
  const dialog = new Dialog<true>(app, title);
  const list = dialog.contentEl.createEl("dl", { cls: "debrief-disclosure" });
  for (const [label, text] of facts) {
    list.createEl("dt", { text: label });
    list.createEl("dd", { text });
  }
  dialog.contentEl.createEl("p", { text: advice, cls: "debrief-muted" });

  const agree = dialog.addButton("Send", "mod-cta", () => dialog.give(true));
  const cancel = dialog.addButton("Cancel", "", () => dialog.close());
  // A stray Enter must not send anything off the device.
  return (await dialog.ask(leavesDevice ? cancel : agree)) ?? false;
}

/** Asks only until the user has agreed. `destination` names where things go and what kind they are, and is stored. */
export async function askConsentOnce(
  services: Services,
  destination: string,
  disclosure: Disclosure,
  advice = HOLDING_BACK,
): Promise<boolean> {
  const consent = disclosure.leavesDevice ? destination : `${destination}, on this device`;
  if (services.settings.model.consents.includes(consent)) return true;
  if (!(await askConsent(services.app, disclosure, `You are asked once for this destination. ${advice}`))) return false;
  services.settings.model.consents.push(consent);
  await saveOrTell(services);
  return true;
}
