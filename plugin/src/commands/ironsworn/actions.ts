import { Notice } from "obsidian";
import type { Services } from "../../services";
import { IronswornGame, rollStep } from "../../shell/ironsworn";
import { showReport } from "../../ui";
import { ask, askText } from "../../ui/dialogs";
import { debrief } from "../debrief";
import { reviewJob } from "../run";
import { chooseGame, log } from "./play";
import { askRoll } from "./roll-dialog";
import { askCharacter, askVow } from "./sheet-dialogs";

/** The core asks for narrative with every roll from the fifth on; a dialog that often would be in the way. */
const ROLLS_BETWEEN_PROMPTS = 5;

export async function startCampaign(services: Services): Promise<void> {
  const { game: folder } = services.settings.ironsworn;
  const label = `Its folder in ${[folder, "campaigns"].filter(Boolean).join("/")}, new or existing`;
  const campaign = await askText(services.app, { title: "Start a campaign's log", label, submit: "Start" });
  if (campaign === undefined) return;
  const game = await IronswornGame.find(services.workspace, { game: folder, campaign, isNew: true, inPlay: false });
  await begin(services, game);
}

/** A campaign that has a log but no sheet only gains the sheet. */
async function begin(services: Services, game: IronswornGame): Promise<void> {
  const status = await game.status();
  const rules = status.hasSheet ? undefined : await askCharacter(services, game, status);
  if (status.hasLog && !status.hasSheet) return void (rules && new Notice("Character created"));
  await showReport(services.app, (await log(services, game, { kind: "new", rules })).report);
}

export async function swearVow(services: Services): Promise<void> {
  const game = await chooseGame(services, { inPlay: true });
  if (game && (await askVow(services, game))) new Notice("Vow sworn. Roll +heart to see how it begins.", 10_000);
}

export async function resume(services: Services, chosen?: IronswornGame): Promise<void> {
  const game = chosen ?? (await chooseGame(services, { inPlay: false }));
  if (game) await showReport(services.app, (await log(services, game, { kind: "resume" })).report);
}

export async function roll(services: Services): Promise<void> {
  const game = await gameInPlay(services);
  if (!game) return;
  const send = (...roll: Parameters<typeof rollStep>) => log(services, game, rollStep(...roll));
  const logged = await askRoll(services.app, await game.status(), send);
  if (!logged) return;

  const { byBurning, untoldRolls, detail, choice } = logged.outcome;
  if (byBurning) {
    const burning = await ask(services.app, {
      title: logged.report.title,
      text: `Burning your momentum would make it a ${byBurning}.`,
      options: [
        { label: "Keep the result", answer: false },
        { label: "Burn momentum", answer: true },
      ],
    });
    if (burning) new Notice((await send({ kind: "burn" })).report.title, 10_000);
  } else {
    // A choice stays up until it is clicked away.
    new Notice([logged.report.title, detail, choice].filter(Boolean).join("\n"), choice ? 0 : 10_000);
  }
  if (untoldRolls && untoldRolls % ROLLS_BETWEEN_PROMPTS === 0) {
    await tell(services, game, `${untoldRolls} rolls since the last line. What is happening?`);
  }
}

export async function narrate(services: Services): Promise<void> {
  const game = await gameInPlay(services);
  if (game) await tell(services, game, "What is happening?");
}

export async function save(services: Services, kind: "save" | "end"): Promise<void> {
  const game = await gameInPlay(services);
  if (game) await showReport(services.app, (await log(services, game, { kind, note: null })).report);
}

export async function updateSheet(services: Services): Promise<void> {
  const game = await chooseGame(services, { inPlay: true });
  if (game)
    await reviewJob(services, "Comparing the sheet with the log", () => game.startSheetUpdate({ kind: "catch-up" }));
}

export async function debriefSession(services: Services): Promise<void> {
  const game = await chooseGame(services, { inPlay: true });
  if (game) await debrief(services, [await game.story()], { near: game.root });
}

async function tell(services: Services, game: IronswornGame, label: string): Promise<void> {
  const text = await askText(services.app, { title: "Narrative", label, submit: "Add to the log" });
  if (text !== undefined) new Notice((await log(services, game, { kind: "note", text })).report.title);
}

/** The campaign, once it has a session under way. */
async function gameInPlay(services: Services): Promise<IronswornGame | undefined> {
  const game = await chooseGame(services, { inPlay: true });
  const status = await game?.status();
  if (!game || !status || status.openSession !== null) return game;
  const agreed = await ask(services.app, {
    title: "No session is under way",
    text: status.hasLog
      ? `The last session of ${status.campaign} has ended. Resume the campaign, and carry on?`
      : `${status.campaign} has no log yet. Start one, and carry on?`,
    options: [{ label: status.hasLog ? "Resume" : "Start", answer: true }],
  });
  if (!agreed) return undefined;
  await (status.hasLog ? resume : begin)(services, game);
  return game;
}
