import { Fragment, render } from "preact";
import type { Disclosure, OpenPrompt, PastedReply } from "#core";
import type { Services } from "../../services";
import type { ModelAccess } from "../../shell/model/run";
import { Banner, CopyButton, Fold, Icon, TextButton } from "../controls";
import { Dialog } from "../dialogs/dialog";
import { ignoreStrayClicks } from "../stray-clicks";
import { savePrompt } from "./prompt-file";

/** The copy-and-paste provider, for one run. Replies that were pasted are kept even when the user stops there. */
export function pasteReplies(services: Services, disclosed: () => Disclosure["facts"]): ModelAccess["exchange"] {
  /** For each prompt, what is in its boxes: the reply, and the continuations of one that was cut off. */
  const pasted = new Map<string, string[]>();
  const filled = (hash: string) => (pasted.get(hash) ?? []).filter((piece) => piece.trim());
  let stopped = false;
  return async (prompts) => {
    if (stopped) return null;
    for (const { hash, askForRest } of prompts) {
      pasted.set(hash, askForRest || filled(hash).length === 0 ? [...filled(hash), ""] : filled(hash));
    }

    const dialog = new Dialog<{ tooLong?: string }>(services.app, "Copy and paste");
    dialog.modalEl.addClass("debrief-exchange");
    ignoreStrayClicks(dialog);
    const next = dialog.addButton("Continue", "mod-cta", () => dialog.give({}));
    dialog.addButton("Finish later", "", () => dialog.close());
    const edited = () => (next.disabled = prompts.every(({ hash }) => filled(hash).length === 0));
    edited();
    render(
      <>
        <p>Copy {prompts.length === 1 ? "the" : "each"} prompt into a new chat, and paste the whole reply here.</p>
        {prompts.map((prompt) => (
          <Prompt
            key={prompt.hash}
            prompt={prompt}
            pieces={pasted.get(prompt.hash) ?? []}
            edited={edited}
            save={() => void savePrompt(services, prompt)}
            split={() => dialog.give({ tooLong: prompt.hash })}
          />
        ))}
        <Facts facts={disclosed()} />
      </>,
      dialog.contentEl,
    );

    const first = (selector: string) => dialog.contentEl.querySelector<HTMLElement>(selector) ?? undefined;
    const answer = await dialog.ask(first("[aria-invalid=true]") ?? first("button"));
    render(null, dialog.contentEl);
    stopped = !answer;
    return prompts.flatMap(({ hash }): PastedReply[] => {
      const pieces = filled(hash).map((piece) => new TextEncoder().encode(piece));
      const tooLong = hash === answer?.tooLong;
      return tooLong || pieces.length > 0 ? [{ hash, pieces, tooLong }] : [];
    });
  };
}

interface Props {
  prompt: OpenPrompt;
  /** Edited in place. */
  pieces: string[];
  edited: () => void;
  save: () => void;
  split: () => void;
}

function Prompt({ prompt: { label, text, divisible, rejected, askForRest }, pieces, edited, save, split }: Props) {
  const box = (index: number) => (
    <textarea
      key={index}
      rows={2}
      spellcheck={false}
      placeholder={index === 0 ? "Paste the reply" : "Paste the rest of the reply"}
      aria-label={`${index === 0 ? "Reply" : "Rest of the reply"}: ${label}`}
      aria-invalid={Boolean(rejected) && index === pieces.length - 1}
      defaultValue={pieces[index]}
      onInput={(event) => {
        pieces[index] = event.currentTarget.value;
        edited();
      }}
    />
  );
  const boxes = pieces.map((_, index) => box(index));
  return (
    <section class="debrief-prompt debrief-dialog-field">
      <header>
        <h3>{label}</h3>
        <div>
          <CopyButton text={text} what={`the prompt: ${label}`} />
          <button type="button" class="debrief-copy" onClick={save}>
            <Icon name="download" />
            Save as a file
          </button>
        </div>
      </header>
      <Fold label="Show the prompt">
        <pre class="debrief-text" tabIndex={0}>
          {text}
        </pre>
      </Fold>
      {askForRest ? boxes.slice(0, -1) : boxes}
      {askForRest ? (
        <>
          <Banner tone="warning">
            That reply was cut off. Tell the same chat: “{askForRest}”{" "}
            <CopyButton text={askForRest} what="this request" />
          </Banner>
          {boxes.at(-1)}
        </>
      ) : (
        rejected && <Banner tone="error">That reply {rejected}. Ask again, and paste the new reply over it.</Banner>
      )}
      {divisible && (
        <p class="debrief-muted">
          Too long for your chat? Attach it as a file, or <TextButton onClick={split}>split it in two</TextButton>.
        </p>
      )}
    </section>
  );
}

function Facts({ facts }: { facts: Disclosure["facts"] }) {
  return (
    <Fold label="What the chat gets">
      <dl class="debrief-disclosure">
        {facts.map(([label, text]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </Fragment>
        ))}
      </dl>
    </Fold>
  );
}
