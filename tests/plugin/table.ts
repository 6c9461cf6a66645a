import { CONTEXT, HESTER, TALK } from "../debrief/table";
import type { Driver } from "../host";

export { CONTEXT, HESTER, TALK };

export const NPC = "npcs/hester-quill.md";
export const recap = (number: number) => `sessions/session-${String(number).padStart(3, "0")}-recap.md`;

export const VAULT = { "campaign-context.md": CONTEXT, [NPC]: HESTER, "transcripts/night.md": TALK };

/** Another session, told apart by the ferry pilot's name. */
export const talkWith = (name: string) => `Mara: A woman steps off the ferry. "My name is ${name}. I am the pilot here."
Jon: I ask ${name} about the wreck.
Mara: ${name} hands you a torn chart and points north.
Ada: I take the chart.
Jon: I thank ${name} and ask whether ${name} will wait for us, or ${name} has to go.
Mara: ${name} nods, and ${name} waves as ${name} rows away.
`;

/** Accepts the review that is open or opening, and closes its report. */
export async function accept(app: Driver) {
  await app.page.locator(".debrief-accept").click();
  await app.press("Done");
}

/** Debriefs the vault's transcript as far as the review. */
export async function openReview(app: Driver) {
  await app.runCommand("debrief-file");
  await app.choose("night.md");
  await app.page.locator(".debrief-accept").waitFor();
}

/** Waits for a dialog that holds this text, and gives all of its text. */
export function dialog(app: Driver, text: string | RegExp) {
  return app.page.locator(".modal").filter({ hasText: text }).last().innerText();
}
