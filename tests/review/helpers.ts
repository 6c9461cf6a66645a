import type { Driver } from "../host";

/** Waits until the plan on show is the one for the latest decisions, and is all drawn. */
export function planned(app: Driver) {
  return app.page.locator(".debrief-screen[aria-busy=false]:not(:has(.debrief-pending))").waitFor();
}

/** The row of the first item whose own text matches. */
export function row(app: Driver, text: string | RegExp) {
  const label = app.page.locator(".debrief-item-text", { hasText: text });
  return app.page.locator(".debrief-item", { has: label }).first();
}

export async function tab(app: Driver, name: string) {
  await app.page.getByRole("tab", { name }).click();
  await app.drawn();
}

export function turn(app: Driver, text: string | RegExp) {
  return app.page.locator(".debrief-turns").getByRole("option").filter({ hasText: text }).first();
}

/** The accessible name of the control that has the focus, near enough. */
export function focused(app: Driver) {
  return app.page.evaluate(() => {
    const element = document.activeElement as HTMLInputElement;
    const label = document.getElementById(element.getAttribute("aria-labelledby") ?? "") ?? element.labels?.[0];
    return (element.ariaLabel ?? label?.textContent ?? element.textContent ?? "").trim();
  });
}

/** Saves the screen in both themes, when screenshots are asked for. */
export async function screenshots(app: Driver, name: string) {
  if (!process.env.SCREENSHOTS) return;
  await app.page.mouse.move(0, 0);
  for (const theme of ["dark", "light"] as const) {
    await app.setTheme(theme);
    await app.screenshot(`${name}-${theme}`);
  }
}

export function group(app: Driver, id: string) {
  return app.page.locator(`[data-group=${id}]`);
}

/** Presses one of a row's buttons, and waits for the plan. */
export async function pressIn(app: Driver, text: string | RegExp, name: string) {
  await row(app, text).getByRole("button", { name, exact: true }).click();
  await planned(app);
}

/** Opens a group that is folded away. */
export async function unfold(app: Driver, id: string) {
  await planned(app);
  const closed = group(app, id).locator("> header > [aria-expanded=false]");
  if ((await closed.count()) > 0) await closed.click();
  await planned(app);
}

/** Opens the folds of what a group only offers: its doubtful items, and an outline's passages. */
export async function unfoldOffers(app: Driver, id: string) {
  await planned(app);
  const closed = group(app, id).getByRole("button", { name: /doubtful|to pick from/, expanded: false });
  while ((await closed.count()) > 0) await closed.first().click();
  await planned(app);
}

/** Ticks the outline's passage that holds these words. */
export async function tickPassage(app: Driver, words: string) {
  await unfoldOffers(app, "events");
  await group(app, "events").locator(".debrief-item", { hasText: words }).getByRole("checkbox").check();
  await planned(app);
}

/** Brings the recap back where it is a tab, and does some work in it. */
export async function inRecap(app: Driver, work: () => Promise<unknown>) {
  await tab(app, "Recap");
  await work();
  await planned(app);
}

async function showFiles(app: Driver) {
  await planned(app);
  if ((await app.page.getByRole("tab", { name: "Files" }).count()) > 0) await tab(app, "Files");
  await planned(app);
}

/** The names of the files that the plan would write. */
export async function plannedFiles(app: Driver) {
  await showFiles(app);
  return app.page.locator(".debrief-file-list .debrief-file-name").allInnerTexts();
}

/** Shows a planned file, and gives what is on the screen of it. */
export async function shownFile(app: Driver, name: string) {
  await showFiles(app);
  await app.page.getByRole("radio", { name }).check();
  await planned(app);
  return app.page.locator(".debrief-file").innerText();
}

/** Drags the mouse across some words of the transcript. */
export async function selectWords(app: Driver, words: string) {
  const text = turn(app, words).locator(".debrief-turn-text");
  await text.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const [from, to] = await text.evaluate((element, words) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes: Text[] = [];
    while (walker.nextNode()) nodes.push(walker.currentNode as Text);
    const node = nodes.find(({ data }) => data.includes(words)) as Text;
    const pointAt = (offset: number) => {
      const range = new Range();
      range.setStart(node, node.data.indexOf(words) + offset);
      const { x, y, height } = range.getBoundingClientRect();
      return [x, y + height / 2] as const;
    };
    return [pointAt(0), pointAt(words.length)] as const;
  }, words);
  await app.page.mouse.move(...from);
  await app.page.mouse.down();
  await app.page.mouse.move(...to, { steps: 3 });
  await app.page.mouse.up();
}

/** Goes to a turn through the transcript's search, which picks it. */
export async function findTurn(app: Driver, words: string) {
  await tab(app, "Transcript");
  await app.page.getByRole("searchbox").fill(words);
}
