import { Notice, type App } from "obsidian";
import type { Services } from "../services";
import { when } from "../shell/clock";
import { showReport } from "../ui";
import { ask } from "../ui/dialogs";
import { filesSection, leftoverSections, linesSection } from "./outcomes";
import { offerRecovery } from "./recover";

const KEPT = { path: null, text: "The next debrief of this session starts from your decisions." };

export async function undo(services: Services): Promise<void> {
  const { app, applier } = services;
  if (!(await offerRecovery(services))) return;
  const [last] = await applier.history();
  if (!last) return void new Notice("There is nothing to undo.");

  const agreed = await ask(app, {
    title: `Undo “${last.label}”?`,
    text: `It wrote these files on ${when(last.time)}:`,
    list: last.paths,
    note: "Notes that it changed get their earlier text back, and notes that it created go to the trash.",
    options: [{ label: "Undo", answer: true }],
  });
  if (!agreed) return;

  let result = await applier.undo();
  while (result.kind === "edited") {
    const overwrite = await askAboutEdits(app, result.paths);
    if (overwrite === undefined) return;
    result = await applier.undo({ overwrite });
  }
  if (result.kind === "nothing") return void new Notice("There is nothing to undo.");

  const sections = [
    ...filesSection("Restored", result.restored),
    ...filesSection("Moved to the trash", result.trashed, { open: false }),
    ...leftoverSections(result),
    ...linesSection("Your review is kept", result.keepsReview ? [KEPT] : []),
  ];
  await showReport(app, { title: `Undone: ${result.label}`, sections });
}

function askAboutEdits(app: App, paths: string[]): Promise<boolean | undefined> {
  return ask(app, {
    title: "Some notes were edited since",
    text: "Undoing would also take back your later edits to:",
    list: paths,
    note: "If you undo them too, a copy of the edited text is kept.",
    options: [
      { label: "Leave these alone, undo the rest", answer: false },
      { label: "Undo these too", answer: true, warning: true },
    ],
  });
}
