// The way from an outline recap to the full one.

import { getFrontMatterInfo, parseYaml, type MarkdownPostProcessor, type TFile } from "obsidian";
import { ProblemError } from "../engine/engine";
import type { Services } from "../services";
import { isRecord } from "../shell/json";
import { chooseModel } from "../ui/model";
import { sourcesOf } from "../ui/transcript/citation";
import { attempt } from "./attempt";
import { chooseCampaign } from "./campaign";
import type { Command } from "./command";
import { startSession } from "./debrief";
import { reviewJob } from "./run";
import { readSources } from "./sources";

const BUTTON = "debrief-redo";

export const REDO_WITH_MODEL: Command = {
  id: "redo-with-model",
  name: "Redo the current recap with a model",
  icon: "sparkles",
  onNote: redoWithModel,
};

/** Puts a button into an outline's notice. Live Preview draws a callout through the post-processors too. */
export function outlineButton(services: Services): MarkdownPostProcessor {
  const { app } = services;
  return async (section, { sourcePath }) => {
    const selector = '.callout[data-callout="info"]';
    const callouts = section.matches(selector) ? [section] : section.findAll(selector);
    const recap = callouts.length > 0 ? app.vault.getFileByPath(sourcePath) : null;
    const text = recap ? await app.vault.cachedRead(recap) : "";
    if (!recap || String(propertiesOf(text).outline) !== "true") return;
    // The notice is the note's first such callout, in whatever language. Later ones are the user's own.
    const notice = /^> \[!info\] (.+)/m.exec(text)?.[1]?.trim();
    const callout = callouts.find((one) => one.querySelector(".callout-title")?.textContent?.trim() === notice);
    if (!callout || callout.querySelector(`.${BUTTON}`)) return;
    const button = callout.createEl("button", { cls: ["mod-cta", BUTTON], text: "Redo with a model" });
    button.addEventListener("click", (event) => {
      // In Live Preview, a click on a callout would open it for editing.
      event.preventDefault();
      event.stopPropagation();
      attempt(services, REDO_WITH_MODEL.id, () => redoWithModel(services, recap));
    });
  };
}

async function redoWithModel(services: Services, recap: TFile): Promise<void> {
  const { app, settings } = services;
  const properties = propertiesOf(await app.vault.cachedRead(recap));
  const paths = sourcesOf(properties).map(
    (path) => app.metadataCache.getFirstLinkpathDest(path, recap.path)?.path ?? path,
  );
  if (paths.length === 0 || properties.source_hash === undefined) {
    throw ProblemError.badInput(`${recap.name} is not the recap of a debrief. Open one, and run this again.`);
  }
  const sources = await readSources(services, paths);
  if (settings.model.provider === "none" && !(await chooseModel(services, { offersNone: false }))) return;
  const campaign = await chooseCampaign(services, recap.path);
  if (campaign === undefined) return;
  // A later session of a file that was split has its number after the hash.
  const number = typeof properties.source_hash === "string" ? /-(\d+)$/.exec(properties.source_hash)?.[1] : undefined;
  const part = number === undefined ? undefined : Number(number) - 1;
  const start = () => startSession(services, { campaign, sources, part });
  await reviewJob(services, "Reading the transcript", start, { answers: { redo: "redo" }, modelFirst: true });
}

/** From the text, since the metadata cache lags behind a recap that was only just written. */
function propertiesOf(text: string): Record<string, unknown> {
  try {
    const properties: unknown = parseYaml(getFrontMatterInfo(text).frontmatter);
    return isRecord(properties) ? properties : {};
  } catch {
    return {};
  }
}
