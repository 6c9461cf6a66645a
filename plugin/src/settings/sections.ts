import type { Services } from "../services";
import { ironswornSection } from "./ironsworn";
import { modelSection } from "./model";
import { privacySection } from "./privacy";
import { recapSection } from "./recap";

/** Draws one part of the settings tab into an element of its own, which it may empty and draw again. */
export type Section = (container: HTMLElement, services: Services) => void;

/** In the order of display. */
export const SECTIONS: Section[] = [recapSection, privacySection, modelSection, ironswornSection];
