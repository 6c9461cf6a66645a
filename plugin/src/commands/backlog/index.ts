import { Notice, type TFolder } from "obsidian";
import type { Services } from "../../services";
import { listOwnRecaps } from "../../shell/debrief";
import { folderOf } from "../../shell/paths";
import { naturalOrder } from "../../shell/sources";
import { chooseModelOnce } from "../../ui/model";
import { chooseCampaign } from "../campaign";
import { offerRecovery } from "../recover";
import { withEngine } from "../run";
import { listCandidates } from "../sources";
import { chooseBacklog, chooseFolder, type BacklogChoice } from "./choice";
import { BacklogRun } from "./run";

export async function debriefFolder(services: Services, given?: TFolder): Promise<void> {
  const candidates = await listCandidates(services);
  const folder = given ? (given.isRoot() ? "" : given.path) : await chooseFolder(services.app, candidates);
  if (folder === undefined) return;
  const paths = candidates.filter((path) => folderOf(path) === folder).sort(naturalOrder);
  if (paths.length === 0)
    return void new Notice("That folder holds no transcripts. Folders inside it are not searched.");

  const choice = await choose(services, paths, false);
  if (choice) await run(services, await chooseCampaign(services, choice.paths[0] ?? null), choice);
}

/** The notes in the folder stay the recaps, and the wiki follows them. */
export async function useFolderAsRecaps(services: Services, folder: string): Promise<void> {
  const campaign = await chooseCampaign(services, folder);
  if (campaign === undefined) return;
  const paths = await withEngine(services, "Reading the notes", () =>
    listOwnRecaps(services.workspace, campaign, folder),
  );
  const choice = paths && (await choose(services, paths, true));
  if (choice) await run(services, campaign, choice);
}

async function choose(services: Services, paths: string[], asRecap: boolean): Promise<BacklogChoice | undefined> {
  if (!(await chooseModelOnce(services))) return undefined;
  // Copy and paste needs the user for every session anyway.
  const hasModel = !["none", "exchange"].includes(services.settings.model.provider);
  return chooseBacklog(services.app, paths, hasModel, asRecap);
}

async function run(services: Services, campaign: string | undefined, choice: BacklogChoice): Promise<void> {
  if (campaign !== undefined && (await offerRecovery(services))) await new BacklogRun(services, campaign, choice).run();
}
