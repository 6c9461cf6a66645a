import { Component, Notice } from "obsidian";
import type { RunProgress } from "#core";
import type { Services } from "../../services";
import type { ModelAccess } from "../../shell/model/run";
import { withProgress, type Progress } from "../progress";
import { modelAccess } from "./access";
import { chooseModel } from "./choice";

const USAGE_SHOWN_MS = 10_000;

/** Runs `work` with the model of the settings, showing its progress. Undefined when there is none and none is wanted. */
export async function withModel<T>(
  services: Services,
  title: string,
  work: (access: ModelAccess) => Promise<T>,
): Promise<T | undefined> {
  if (services.settings.model.provider === "none") await chooseModel(services, { offersNone: false });
  const { provider } = services.settings.model;
  if (provider === "none") return undefined;
  const used = (usage: string) => void new Notice(usage, USAGE_SHOWN_MS);
  return withRequests(services, title, (watch) => work({ ...modelAccess(services, provider), ...watch, used }));
}

/** Runs work that makes requests behind a dialog which can cancel it, and which counts down the waits between tries. */
export async function withRequests<T>(
  { app, plugin }: Services,
  title: string,
  work: (watch: { signal: AbortSignal; progress: (progress: RunProgress) => void }) => Promise<T>,
): Promise<T> {
  const cancel = new AbortController();
  const lifetime = plugin.addChild(new Component());
  lifetime.register(() => cancel.abort());
  const ended = new Promise<void>((resolve) => cancel.signal.addEventListener("abort", () => resolve()));

  // The dialog opens with the first request, or it would cover the question that comes before it.
  let dialog: Progress | undefined;
  let countdown: number | undefined;
  lifetime.register(() => window.clearTimeout(countdown));
  const progress = ({ message, done, total, waitMs = 0 }: RunProgress) => {
    if (!dialog) {
      void withProgress(app, title, (opened) => {
        dialog = opened;
        opened.signal.addEventListener("abort", () => cancel.abort());
        return ended;
      });
    }
    const due = Date.now() + waitMs;
    const draw = () => {
      const seconds = Math.round((due - Date.now()) / 1000);
      dialog?.report(seconds > 0 ? `${message}. Next try in ${seconds} s.` : message, done || undefined, total);
      window.clearTimeout(countdown);
      if (seconds > 0) countdown = window.setTimeout(draw, 1000);
    };
    draw();
  };
  try {
    return await work({ signal: cancel.signal, progress });
  } finally {
    plugin.removeChild(lifetime);
  }
}
