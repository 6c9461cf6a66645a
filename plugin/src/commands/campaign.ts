import { normalizePath } from "obsidian";
import type { SourceFile } from "#core";
import { ProblemError } from "../engine/engine";
import type { Services } from "../services";
import { isVisiblePath } from "../shell/apply/edits";
import { findCampaign } from "../shell/campaign";
import { today } from "../shell/clock";
import { parentsOf } from "../shell/paths";
import { startSetup } from "../shell/setup";
import { naturalOrder } from "../shell/sources";
import { ask, askText, pick, type Option } from "../ui/dialogs";
import { reviewJob, withEngine } from "./run";
import { isFiledAsTranscript } from "./sources";

const NEW_FOLDER = Symbol("a new folder");

/**
 * The folder of the campaign for the file at `near`: asked for when there are several, and set up when there is none.
 * Setting up offers the speakers of `sources`. The vault's root is the empty string, so only undefined is a cancel.
 */
export async function chooseCampaign(
  services: Services,
  near: string | null,
  sources?: SourceFile[],
): Promise<string | undefined> {
  const find = (choice?: string) =>
    withEngine(services, "Looking for the campaign", () => findCampaign(services.workspace, near, choice));
  try {
    return await find();
  } catch (error) {
    if (error instanceof ProblemError && error.problem.code === "no-campaign")
      return offerSetup(services, near, sources);
    const choice = await askWhichCampaign(services, error);
    return choice === undefined ? undefined : find(choice);
  }
}

/** Lets the user pick among the campaigns that a `several-campaigns` problem names. Any other error is thrown on. */
export function askWhichCampaign({ app }: Services, error: unknown): Promise<string | undefined> {
  if (!(error instanceof ProblemError) || error.problem.code !== "several-campaigns") throw error;
  const options = error.problem.choices.map((value) => ({ label: value === "." ? "The whole vault" : value, value }));
  return pick(app, "Which campaign is this for?", options);
}

async function offerSetup(
  services: Services,
  near: string | null,
  sources?: SourceFile[],
): Promise<string | undefined> {
  const agreed = await ask(services.app, {
    title: "Set up a campaign first?",
    text: "This vault has no campaign-context.md yet. That note says who plays whom and where your notes are kept.",
    note: "Setting up finds the notes that you already have, and moves none of them. Then this command carries on.",
    options: [{ label: "Set up a campaign", answer: true }],
  });
  return agreed && setUpCampaign(services, near, sources);
}

/** Resolves to the campaign's folder once its context is written. */
export async function setUpCampaign(
  services: Services,
  near: string | null = null,
  sources: SourceFile[] = [],
): Promise<string | undefined> {
  const root = await chooseRoot(services, near);
  if (root === undefined) return undefined;
  const start = () => startSetup(services.workspace, { root, today: today(), sources });
  return (await reviewJob(services, "Looking through your notes", start))?.applied ? root : undefined;
}

async function chooseRoot({ app }: Services, near: string | null): Promise<string | undefined> {
  const above = near === null ? [] : parentsOf(near).filter((folder) => !isFiledAsTranscript(folder));
  const others = app.vault.getAllFolders().filter((folder) => !above.includes(folder.path));
  const depth = (path: string) => parentsOf(path).length;
  const folders = others.map(({ path }) => path).sort((a, b) => depth(a) - depth(b) || naturalOrder(a, b));
  const options: Option<string | typeof NEW_FOLDER>[] = [
    { label: "The whole vault", detail: "For a vault that holds one campaign", value: "" },
    { label: "A new folder…", value: NEW_FOLDER },
    ...[...above, ...folders].map((value) => ({ label: value, value })),
  ];
  const choice = await pick(app, "Where do the campaign's notes live?", options);
  if (choice !== NEW_FOLDER) return choice;

  const label = "Folder";
  const name = await askText(app, {
    title: "A folder for the campaign",
    label,
    submit: "Continue",
    check: folderFault,
  });
  return name && normalizePath(name);
}

function folderFault(name: string): string | null {
  const path = normalizePath(name);
  if (/[*"<>:|?#^[\]]/.test(path)) return "A folder's name cannot hold any of * \" < > : | ? # ^ [ ]";
  if (!isVisiblePath(path) || /[. ](\/|$)/.test(path))
    return "A folder's name cannot start or end with a dot, or end with a space.";
  return null;
}
