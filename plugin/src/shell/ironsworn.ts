import type {
  FindIronsworn,
  IronswornCampaign,
  IronswornStatus,
  IronswornStep,
  Rank,
  Roll,
  SheetChange,
  SourceFile,
} from "#core";
import { localTime } from "./clock";
import { Job } from "./job";
import type { Workspace } from "./workspace";

export const ODDS = ["almost certain", "likely", "50/50", "unlikely", "small chance"];

export const RANKS: Rank[] = ["troublesome", "dangerous", "formidable", "extreme", "epic"];
export const STATS = ["edge", "heart", "iron", "shadow", "wits"];

/** A roll with the faces of real dice, or with none to have them rolled. */
export function rollStep(roll: Roll, thrown: number[] = []): IronswornStep {
  const [first = 0, second = 0, third = 0] = crypto.getRandomValues(new Uint32Array(3));
  return { kind: "roll", roll, dice: { thrown, random: [first, second, third] } };
}

/** The numbers in `4, 3 9`; null when it holds anything else. */
export function parseNumbers(text: string): number[] | null {
  const faces = text.split(/[\s,]+/).filter(Boolean);
  return faces.every((face) => /^\d{1,3}$/.test(face)) ? faces.map(Number) : null;
}

/** One campaign's folder. Each call reads it afresh, since the player edits the sheet as they go. */
export class IronswornGame {
  private constructor(
    private readonly workspace: Workspace,
    readonly root: string,
  ) {}

  static async find(workspace: Workspace, request: FindIronsworn): Promise<IronswornGame> {
    // Without a name, the logs tell which campaign has a session under way.
    await workspace.load(...(request.campaign === null ? [[request.game, "campaigns"].filter(Boolean).join("/")] : []));
    return new IronswornGame(workspace, (await workspace.engine.call("findIronsworn", request)).root);
  }

  async start(step: IronswornStep): Promise<Job> {
    const request = { campaign: await this.read(), now: localTime(), step };
    return new Job(this.workspace, await this.workspace.engine.call("startIronsworn", request), [this.root]);
  }

  async startSheetUpdate(change: SheetChange): Promise<Job> {
    const request = { campaign: await this.read(), now: localTime(), change };
    return new Job(this.workspace, await this.workspace.engine.call("startSheetUpdate", request), [this.root]);
  }

  async status(): Promise<IronswornStatus> {
    return this.workspace.engine.call("ironswornStatus", await this.read());
  }

  /** An ended session's narrative entries, as the source of a debrief. */
  async story(session?: number): Promise<SourceFile> {
    const request = { campaign: await this.read(), session: session ?? null };
    const { name, text } = await this.workspace.engine.call("ironswornStory", request);
    return { name, path: null, bytes: new TextEncoder().encode(text) };
  }

  private async read(): Promise<IronswornCampaign> {
    await this.workspace.load(this.root);
    return { root: this.root };
  }
}
