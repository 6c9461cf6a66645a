import { describe, expect, test } from "vitest";
import { cli, cliJson, cliOk, tempVault } from "../support";

const WORLD = { "campaign-context.md": "---\ngm: Noor\n---\n", "npcs/maud-ferrow.md": "---\nname: Maud Ferrow\n---\n" };

describe.each([
  ["link", "\ufeffWe met Maud Ferrow.\r\n\u001b[1mEnd", "\ufeffWe met [[maud-ferrow|Maud Ferrow]].\r\n\u001b[1mEnd"],
  ["properties", "---\r\ntags: [a]\r\n---\r\n\u001b[1mEnd", "---\r\ntags:\r\n  - a\r\n---\r\n\u001b[1mEnd"],
])("%s", (command, before, after) => {
  test("prints the note byte for byte, except to a terminal, and writes only with --apply", async () => {
    const vault = tempVault({ ...WORLD, "log.md": before });
    expect(await cli(vault, [command, "log.md"])).toEqual({ code: 0, stdout: after, stderr: "" });
    expect(await cliOk(vault, [command, "log.md"], { terminal: true })).toMatch(/\nEnd$/);
    expect(vault.read("log.md")).toBe(before);

    await cliOk(vault, [command, "log.md", "--apply"]);
    expect(vault.read("log.md")).toBe(after);
    expect(await cliOk(vault, [command, "log.md"])).toBe(after);
    await cliOk(vault, ["undo"]);
    expect(vault.read("log.md")).toBe(before);
  });

  test("refuses what is not a note of the vault", async () => {
    const vault = tempVault({ ...WORLD, "a.txt": before, ".hidden/a.md": before });
    for (const file of ["a.txt", ".hidden/a.md", "gone.md", tempVault({ "a.md": before }).path("a.md")]) {
      const result = await cli(vault, [command, file, "--apply"]);
      expect(result).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(file) });
    }
  });
});

describe("init", () => {
  const FLAGS = ["--system", "Mausritter", "--gm", "Noor", "--players", "Hana (Sefa)", "--no-obsidian"];

  test("makes the vault and writes the context without --apply, and undo takes it back", async () => {
    const home = tempVault();
    await cliOk(home, ["init", "--vault", "new", ...FLAGS]);
    const context = home.read("new/campaign-context.md");
    for (const line of ["system: Mausritter", "gm: Noor", "character: Sefa", "obsidian: false"]) {
      expect(context).toContain(line);
    }
    await cliOk(home, ["undo", "--vault", "new"]);
    expect(home.files()).toEqual({});
  });

  test("run again changes only what its flags say", async () => {
    const vault = tempVault(WORLD);
    await cliOk(vault, ["init"]);
    expect(vault.files()).toEqual(WORLD);
    await cliOk(vault, ["init", "--tone", "grim"]);
    expect(vault.read("campaign-context.md")).toBe("---\ngm: Noor\ntone: grim\n---\n");
  });

  test("can preview a campaign in a folder of the vault, but not outside it", async () => {
    const vault = tempVault({ ".obsidian/app.json": "{}" });
    const { changes } = await cliJson(vault, ["init", "games/north", "--dry-run"]);
    expect(changes).toContainEqual({ path: "games/north/campaign-context.md", action: "create" });
    expect(await cli(vault, ["init", ".."])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("outside the vault"),
    });
    expect(vault.files()).toEqual({});
  });
});
