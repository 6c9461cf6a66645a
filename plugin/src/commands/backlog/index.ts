import { Notice, type TFolder } from "obsidian";
import type { Services } from "../../services";
import { folderOf } from "../../shell/paths";
import { naturalOrder } from "../../shell/sources";
import { chooseModelOnce } from "../../ui/model";
import { chooseCampaign } from "../campaign";
import { offerRecovery } from "../recover";
import { listCandidates } from "../sources";
import { chooseBacklog, chooseFolder } from "./choice";
import { BacklogRun } from "./run";

export async function debriefFolder(services: Services, given?: TFolder): Promise<void> {
  const candidates = await listCandidates(services);
  const folder = given ? (given.isRoot() ? "" : given.path) : await chooseFolder(services.app, candidates);
  if (folder === undefined) return;
  const paths = candidates.filter((path) => folderOf(path) === folder).sort(naturalOrder);
  if (paths.length === 0)
    return void new Notice("That folder holds no transcripts. Folders inside it are not searched.");

  if (!(await chooseModelOnce(services))) return;
  // Copy and paste needs the user for every session anyway.
  const hasModel = !["none", "exchange"].includes(services.settings.model.provider);
  const backlog = await chooseBacklog(services.app, paths, hasModel);
  if (!backlog) return;
  const campaign = await chooseCampaign(services, backlog.paths[0] ?? null);
  if (campaign !== undefined && (await offerRecovery(services)))
    await new BacklogRun(services, campaign, backlog).run();
}
