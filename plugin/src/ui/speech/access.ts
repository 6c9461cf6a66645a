import { Setting } from "obsidian";
import { obsidianTransport, sleep, watchSuspension } from "../../host/network";
import type { Services } from "../../services";
import { speechSection } from "../settings/speech";
import type { SpeechAccess } from "../../shell/speech/transcribe";
import { ask } from "../dialogs";
import { Dialog } from "../dialogs/dialog";
import { askConsent } from "../model/consent";
import { ignoreStrayClicks } from "../stray-clicks";

const ALL_IS_SENT =
  "All the talk is sent, since a passage can be marked off the record only once it is text. " +
  "The transcript is then saved in your vault.";

/** The speech server of the settings, which is asked for if there is none. Undefined on a cancel. */
export async function speechAccess(services: Services): Promise<Omit<SpeechAccess, "progress"> | undefined> {
  const { app, settings } = services;
  if (lack(services) && !(await setUp(services))) return undefined;
  const { provider, servers } = settings.speech;
  if (provider === "none") return undefined;
  const { baseUrl, model, secretName } = servers[provider];
  return {
    config: { provider, baseUrl, model, timeoutSeconds: settings.model.timeoutSeconds },
    key: secretName ? app.secretStorage.getSecret(secretName) : null,
    transport: obsidianTransport,
    sleep,
    watchSuspension,
    consent: (disclosure) => askConsent(app, disclosure, ALL_IS_SENT, "Send this recording to be transcribed?"),
    async tryAgain(text) {
      const options = [{ label: "Try again", answer: true }];
      return (await ask(app, { title: "Transcribing has stopped", text, options, dismiss: "Close" })) ?? false;
    },
  };
}

/** What is still to be filled in. */
function lack({ settings: { speech } }: Services): string | undefined {
  if (speech.provider === "none") return "Choose a speech server.";
  const { baseUrl, secretName } = speech.servers[speech.provider];
  if (speech.provider === "compatible") return baseUrl ? undefined : "Give the server's address.";
  return secretName || speech.provider === "whisper-cpp" ? undefined : "Add your API key.";
}

/** The settings' own rows, where they are needed. */
function setUp(services: Services): Promise<true | undefined> {
  const dialog = new Dialog<true>(services.app, "What should transcribe recordings?");
  dialog.modalEl.addClass("debrief-ways");
  ignoreStrayClicks(dialog);
  const rows = dialog.contentEl.createDiv();
  const error = dialog.modalEl.createDiv({ cls: "mod-warning", attr: { role: "alert" } });
  const draw = () => {
    rows.empty();
    error.empty();
    for (const { name, desc = "", render } of speechSection(services, draw).items) {
      render?.(new Setting(rows).setName(name).setDesc(desc));
    }
    rows.querySelector("select")?.focus();
  };
  draw();
  dialog.addButton("Continue", "mod-cta", () => {
    const missing = lack(services);
    if (missing) error.setText(missing);
    else dialog.give(true);
  });
  dialog.addButton("Cancel", "", () => dialog.close());
  return dialog.ask(rows.querySelector("select") ?? undefined);
}
