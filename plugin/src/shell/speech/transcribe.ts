import type { CacheFile, Disclosure, RunProgress, SpeechConfig, SpeechOutcome, SpeechStep, Transcribed } from "#core";
import { ProblemError } from "../../engine/engine";
import type { Applier } from "../apply/applier";
import type { Store } from "../files";
import { send, type Connection } from "../model/send";
import type { Transport } from "../model/transport";
import type { Workspace } from "../workspace";
import type { Recording } from "./recordings";
import { withTimeLeft } from "./time-left";

const FOLDER = "speech";

/** A chosen speech server, and the host's means of reaching it and its user. */
export interface SpeechAccess extends Connection {
  config: SpeechConfig;
  /** Send again what has been transcribed before. */
  fresh?: boolean;
  signal?: AbortSignal;
  /** Called before the first upload. False ends the run. */
  consent(disclosure: Disclosure): Promise<boolean>;
  /** Called when the server cannot be used. False ends the run. */
  tryAgain(cause: string): Promise<boolean>;
  progress(progress: RunProgress): void;
}

/** Transcribes one session's files, and writes no note. Null when the user declined or cancelled. */
export async function transcribe(
  workspace: Workspace,
  campaign: string | null,
  recordings: Recording[],
  access: SpeechAccess,
): Promise<Transcribed | null> {
  const { engine, files } = workspace;
  await workspace.load(campaign ?? "transcripts");
  const id = await engine.call("startTranscription", {
    request: {
      files: recordings.map(({ name, path, folder }) => ({ name, path, folder })),
      campaign,
      config: access.config,
      fresh: access.fresh ?? false,
    },
    contents: recordings.map(({ content }) => content),
  });
  const { generation } = engine;
  const signal = access.signal ?? new AbortController().signal;
  const timed = withTimeLeft();
  let decoding: string | null | undefined;
  try {
    let last: SpeechOutcome | null = { kind: "next" };
    while (last) {
      const step: SpeechStep = await engine.call("stepTranscription", { id, last });
      // An answer that has been paid for is saved even after a cancel.
      if (step.kind !== "save") signal.throwIfAborted();
      if (step.kind === "done") return step.result;
      if ("progress" in step) access.progress(timed(step.progress));
      decoding = step.kind === "working" ? step.file : null;
      last = await carryOut(step, access, files.store, signal);
    }
    return null;
  } catch (error) {
    if (signal.aborted) return null;
    // A decoder may panic on damage that it does not expect.
    if (decoding && engine.generation !== generation) {
      throw ProblemError.badInput(
        `The engine stopped while it read ${decoding}. If it does so again, the file is damaged.`,
      );
    }
    throw error;
  } finally {
    // A call would start an engine that has stopped, even once the plugin is off.
    if (engine.generation === generation) await engine.call("closeTranscription", id);
  }
}

async function carryOut(
  step: Exclude<SpeechStep, { kind: "done" }>,
  access: SpeechAccess,
  store: Store,
  signal: AbortSignal,
): Promise<SpeechOutcome | null> {
  switch (step.kind) {
    case "working":
      return { kind: "next" };
    case "recall": {
      const files: CacheFile[] = [];
      for (const name of step.names) files.push({ name, text: (await store.read(`${FOLDER}/${name}`)) ?? "" });
      return { kind: "cached", files };
    }
    case "disclose":
      return (await access.consent(step.disclosure)) ? { kind: "next" } : null;
    case "send": {
      const transport: Transport = (request, signal) =>
        access.transport({ ...request, body: step.upload.buffer }, signal);
      return { kind: "sent", delivery: await send(step.request, { ...access, transport }, signal) };
    }
    case "save":
      await store.write(`${FOLDER}/${step.file.name}`, step.file.text);
      return { kind: "next" };
    case "stopped": {
      const kept = step.isPartlyDone ? " What has been transcribed is kept, and will not be sent again." : "";
      return (await access.tryAgain(step.cause + kept)) ? { kind: "next" } : null;
    }
  }
}

/** Writes the note, which then stands in for the saved answers. */
export async function saveTranscript(
  { path, plan, spent }: Transcribed,
  applier: Applier,
  store: Store,
): Promise<void> {
  // An undo is meant for the debrief, and a second one must not throw away hours of transcribing.
  if ((await applier.apply(plan, { undoable: false })).kind === "stale") {
    throw ProblemError.badInput(`${path} changed in the meantime. Run the command again: nothing is sent twice.`);
  }
  for (const name of spent) await store.remove(`${FOLDER}/${name}`);
}
