import type { SourceFile } from "#core";
import type { Services } from "../services";
import { when } from "../shell/clock";
import { shorten } from "../shell/words";
import { discardPaste, unfinishedPastes, type Pasted, type UnfinishedPaste } from "../ui";
import { ask, askText, keepUnsent, pick, type Option } from "../ui/dialogs";
import { debrief } from "./debrief";

interface PasteQuestion {
  title: string;
  label: string;
  submit: string;
}

export function debriefPasted(services: Services): Promise<void> {
  const label = "Paste a transcript, or describe the session from memory.";
  const question = { title: "Debrief pasted text", label, submit: "Debrief" };
  return reviewPaste(services, "debrief", question, (source, pasted) => debrief(services, [source], { pasted }));
}

/** Asks for text and hands it to `review`, which resolves to whether the user got as far as a review. */
export async function reviewPaste(
  services: Services,
  command: string,
  question: PasteQuestion,
  review: (source: SourceFile, pasted: Pasted) => Promise<boolean>,
): Promise<void> {
  const pasted = await askForPaste(services, command, question);
  if (!pasted) return;

  let reviewed = false;
  try {
    reviewed = await review({ name: "Pasted text", path: null, bytes: new TextEncoder().encode(pasted.text) }, pasted);
  } finally {
    // From the review on, the text is kept with its draft.
    if (!reviewed && !pasted.draft) keepUnsent(question.title, pasted.text);
  }
}

/** Asks for text to start `command` from, first offering any whose review was never finished. */
async function askForPaste(
  { app, workspace }: Services,
  command: string,
  question: PasteQuestion,
): Promise<Pasted | undefined> {
  const { store } = workspace.files;
  for (;;) {
    const unfinished = (await unfinishedPastes(store)).filter((paste) => paste.command === command);
    const options: Option<UnfinishedPaste | null>[] = [
      { label: "New text…", value: null },
      ...unfinished.map((value) => ({ label: `Unfinished: ${value.heading}`, detail: when(value.savedAt), value })),
    ];
    const earlier = unfinished.length > 0 ? await pick(app, "Start afresh, or go back to a text?", options) : null;
    if (earlier === undefined) return undefined;
    if (earlier === null) {
      const text = await askText(app, { ...question, long: true });
      return text === undefined ? undefined : { command, text };
    }

    const way = await ask(app, {
      title: earlier.heading,
      text: shorten(earlier.text, 300),
      options: [
        { label: "Continue the review", answer: "continue" },
        { label: "Discard the text", answer: "discard", warning: true },
      ],
    });
    if (way !== "discard") return way && earlier;
    await discardPaste(store, earlier);
  }
}
