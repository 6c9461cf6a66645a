// Plays a transcript's recording from the moment of a turn or a quote, where the recording is at hand.

import { Notice, type App } from "obsidian";
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { nameOf } from "../../shell/paths";
import { isSound } from "../../shell/speech/recordings";
import { IconButton } from "../controls";

interface Moment {
  time?: string | null;
  speaker?: string | null;
}

interface Cue {
  /** A file from outside the vault, or the URL of one in it. */
  sound: File | string;
  seconds: number;
}

/** The transcript on show. Without one, nothing is playable. */
export const Playable = createContext<{ app: App; sources: string[] } | null>(null);

/** Recordings from outside the vault, by name. They are never copied, so they are at hand until the app closes. */
const atHand = new Map<string, File>();
let stopPlaying: (() => void) | undefined;

export function keepAtHand(file: File): void {
  atHand.set(file.name, file);
}

export function PlayButton({ moment }: { moment: Moment }) {
  const transcript = useContext(Playable);
  const [stop, setStop] = useState<() => void>();
  useEffect(() => stop, [stop]);
  const cue = transcript && findCue(transcript.app, transcript.sources, moment);
  if (!cue) return null;
  const toggle = () => {
    const started = stop ? undefined : play(cue, () => setStop(undefined));
    setStop(() => started);
  };
  // A click on a turn selects it.
  return (
    <span class="debrief-play" onClick={(event) => event.stopPropagation()}>
      <IconButton
        icon={stop ? "square" : "play"}
        label={stop ? "Stop playing" : `Play from ${moment.time}`}
        onClick={toggle}
      />
    </span>
  );
}

/** The note lists each part or track, with its start and its speaker where those differ. */
function findCue({ metadataCache, vault }: App, [path, ...others]: string[], { time, speaker }: Moment): Cue | null {
  if (!path || others.length > 0 || !time) return null;
  const properties: Record<string, unknown> = metadataCache.getCache(path)?.frontmatter ?? {};
  const list = (key: string) => [properties[key]].flat().filter((value) => typeof value === "string");
  const [starts, speakers] = [list("recording_starts"), list("recording_speakers")];
  const tracks = list("recording")
    .map((place, index) => ({
      place,
      seconds: inSeconds(time) - inSeconds(starts[index] ?? "0"),
      who: speakers[index],
    }))
    .filter(({ seconds }) => seconds >= 0);
  const part = tracks.filter(({ seconds }) => seconds === tracks.at(-1)?.seconds);
  const track = part.find(({ who }) => !who || who === speaker);
  if (!track || !isSound(track.place)) return null;

  const file = vault.getFileByPath(track.place) ?? metadataCache.getFirstLinkpathDest(nameOf(track.place), path);
  const sound = atHand.get(track.place) ?? (file && vault.getResourcePath(file));
  return sound ? { sound, seconds: track.seconds } : null;
}

function inSeconds(clock: string): number {
  return clock.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0);
}

/** Gives the function that stops it. */
function play({ sound, seconds }: Cue, onEnd: () => void): () => void {
  stopPlaying?.();
  const audio = new Audio(typeof sound === "string" ? sound : URL.createObjectURL(sound));
  const stop = () => {
    if (stopPlaying !== stop) return;
    stopPlaying = undefined;
    audio.pause();
    if (typeof sound !== "string") URL.revokeObjectURL(audio.src);
    onEnd();
  };
  audio.currentTime = seconds;
  audio.addEventListener("ended", stop);
  audio.play().catch(() => {
    if (stopPlaying === stop) new Notice("The app cannot play this recording.");
    stop();
  });
  return (stopPlaying = stop);
}
