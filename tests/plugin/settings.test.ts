import { describe, expect, test } from "vitest";
import { readSettings } from "../../plugin/src/shell/settings";
import { DATA_FILE, useObsidian } from "../host";
import { focused } from "../review/helpers";
import { accept, openReview, recap, VAULT } from "./table";

const app = useObsidian();

describe("stored settings", () => {
  test("may be missing", () => {
    expect(readSettings(null)).toMatchObject({ settings: { version: 1, maxEvents: 30 }, warnings: [] });
  });

  test("keep a later version's number and keys", () => {
    const later = { version: 7, colour: "red", privacy: { fields: ["secret"] } };
    expect(readSettings(later)).toMatchObject({ settings: later, warnings: [] });
  });

  test("lose only what is unusable, with a warning", () => {
    const { settings, warnings } = readSettings({
      maxEvents: -1,
      privacy: { tags: "gm", folders: [" Prep ", {}, 2024] },
    });
    expect(settings).toMatchObject({ maxEvents: 30, privacy: { tags: ["gm"], folders: ["Prep", "2024"] } });
    expect(warnings).toEqual([expect.stringContaining("maxEvents"), expect.stringContaining("privacy.folders")]);
  });
});

const stored = async () => JSON.parse(await app.read(DATA_FILE));

describe.each(["1.11.5", "1.13.0"])("in Obsidian %s", (version) => {
  test("the tab saves what is valid, keeps unknown keys, and the next debrief follows it", async () => {
    await app.start({ version, files: VAULT, settings: { colour: "red" } });
    await app.openSettings();
    await app.modal().getByLabel("Private headings").fill("Spoilers\n\n Plans, old and new ");
    await app.modal().getByLabel("Most events in a recap").fill("1");
    await app.modal().getByLabel("Most events in a recap").fill("0");
    await app.modal().getByText("It is still 1.").waitFor();
    await app.screenshot("settings");
    const expected = { colour: "red", maxEvents: 1, privacy: { headings: ["Spoilers", "Plans, old and new"] } };
    await expect.poll(stored).toMatchObject(expected);

    await app.restart();
    await openReview(app);
    await accept(app);
    expect(/## Events([^]*?)\n## /.exec(await app.read(recap(1)))[1].match(/^- /gm)).toHaveLength(1);
  });

  test("a damaged file is reported and left alone, and one that is synced in counts at once", async () => {
    await app.start({ version, files: { [DATA_FILE]: '{"privacy": ' } });
    expect(await app.notice(DATA_FILE)).toContain("not valid JSON");
    expect(await app.page.evaluate(() => host.disk.writes)).toEqual([]);

    await app.write(DATA_FILE, '{"privacy": {"tags": ["gm"]}}');
    await app.page.evaluate(() => host.plugin.onExternalSettingsChange());
    await app.openSettings();
    expect(await app.modal().getByLabel("Private tags").inputValue()).toBe("gm");
  });

  test("an open tab follows a sync, and what is typed afterwards is saved", async () => {
    await app.start({ version, settings: { model: { provider: "ollama" } } });
    await app.openSettings();
    await app.write(DATA_FILE, '{"model": {"provider": "openai"}}');
    await app.page.evaluate(() => host.plugin.onExternalSettingsChange());
    await app.modal().getByPlaceholder("https://api.openai.com/v1").waitFor();
    await app.modal().getByLabel("Model", { exact: true }).fill("small");
    await expect.poll(stored).toMatchObject({ model: { servers: { openai: { model: "small" } } } });
  });

  test("another provider brings its own rows, and the keyboard stays on the list", async () => {
    await app.start({ version });
    await app.openSettings();
    await app.modal().getByLabel("Provider").selectOption("exchange");
    await app.modal().getByPlaceholder("200000").waitFor();
    expect([await focused(app), await app.modal().getByLabel("Address").count()]).toEqual(["Provider", 0]);
  });
});

test("Obsidian 1.13 gets the settings for its search at the start, which leaves the engine off", async () => {
  await app.start({ version: "1.13.0", settings: { model: { provider: "ollama" } } });
  const names = await app.page.evaluate(() =>
    host.app.settingTab.settingItems.flatMap(({ items }) => items.map(({ name }) => name)),
  );
  expect(names).toEqual(expect.arrayContaining(["Private tags", "Provider", "Context size", "Game folder"]));
  expect(await app.page.evaluate(() => host.workers.length)).toBe(0);
});
