import type { RecordingFile, StartTranscription } from "#core";
import { extensionOf } from "../paths";

/** A sound or video file, or a zip of them, with the means to read it a slice at a time. */
export interface Recording extends RecordingFile {
  content: StartTranscription["contents"][number];
}

/** The last few cannot be read, and are here to get the message that says so. */
const SOUND_TYPES = "mp3 m4a m4b aac wav flac ogg oga opus webm mp4 mov mkv mka 3gp aif aiff amr caf wma".split(" ");

/** Only which way a file goes depends on this: its format is told by its content. */
export function isSound(path: string): boolean {
  return SOUND_TYPES.includes(extensionOf(path));
}

export function isRecording(path: string): boolean {
  return isSound(path) || extensionOf(path) === "zip";
}
