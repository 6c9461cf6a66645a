import { normalizePath } from "obsidian";
import type { Services } from "../../services";
import { MAX_EVENTS } from "../../shell/settings";
import { modelSection, PROVIDER_FIELD } from "./model";
import { privacySection } from "./privacy";
import { numberRow, textRow, type Section } from "../rows";
import { SPEECH_FIELD, speechSection } from "./speech";

/** In the order of display. The app asks for them while the plugin loads, so only drawing a row may start the engine. */
export function sections(services: Services, onProviderChange: (field: string) => void): Section[] {
  return [
    recapSection(services),
    privacySection(services),
    modelSection(services, () => onProviderChange(PROVIDER_FIELD)),
    speechSection(services, () => onProviderChange(SPEECH_FIELD)),
    ironswornSection(services),
  ];
}

function recapSection(services: Services): Section {
  const { settings } = services;
  const desc = "The weightiest events are kept, up to this many. You can add more in the review.";
  const row = numberRow(
    services,
    { name: "Most events in a recap", desc },
    {
      ...MAX_EVENTS,
      empty: MAX_EVENTS.usual,
      usual: () => MAX_EVENTS.usual,
      get: () => settings.maxEvents,
      set: (most) => (settings.maxEvents = most),
    },
  );
  return { items: [row] };
}

function ironswornSection(services: Services): Section {
  const { settings } = services;
  const desc = "The folder that holds the campaigns folder. Leave it empty for the vault's root.";
  const row = textRow(
    services,
    { name: "Game folder", desc },
    {
      get: () => settings.ironsworn.game,
      set: (folder) => (settings.ironsworn.game = normalizePath(folder).replace(/^\/$/, "")),
    },
  );
  return { heading: "Ironsworn", items: [row] };
}
