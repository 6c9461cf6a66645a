import type { Driver } from "../host";

/** Waits until the plan on show is the one for the latest decisions. */
export function planned(app: Driver) {
  return app.page.locator(".debrief-screen[aria-busy=false]").waitFor();
}

/** The row of the first item whose own text matches. */
export function row(app: Driver, text: string | RegExp) {
  const label = app.page.locator(".debrief-item-text", { hasText: text });
  return app.page.locator(".debrief-item", { has: label }).first();
}

export function tab(app: Driver, name: string) {
  return app.page.getByRole("tab", { name }).click();
}

export function turn(app: Driver, text: string | RegExp) {
  return app.page.locator(".debrief-turns").getByRole("option").filter({ hasText: text }).first();
}

/** The accessible name of the control that has the focus, near enough. */
export function focused(app: Driver) {
  return app.page.evaluate(() => {
    const element = document.activeElement as HTMLInputElement;
    return (element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent ?? "").trim();
  });
}

/** Saves the screen in both themes, when screenshots are asked for. */
export async function screenshots(app: Driver, name: string) {
  for (const theme of ["dark", "light"] as const) {
    await app.setTheme(theme);
    await app.screenshot(`${name}-${theme}`);
  }
}
