import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { dialog } from "../plugin/table";
import { cliOk, tempVault } from "../support";
import { loreFiles } from "./table";

const app = useObsidian();

test("the palette command asks for the campaign and the log, and writes what the command line does", async () => {
  const files = { ...loreFiles("north/"), ...loreFiles("south/") };
  await app.start({ files });
  await app.runCommand("progression");
  await app.choose("south");
  await app.choose("Session 3");
  await app.page.locator(".debrief-accept").waitFor();
  expect(await dialog(app, "Wren Tallow (Jon)")).toContain("Osk (Ada)");
  await app.screenshot("progression");
  expect(await app.files()).toEqual(files);

  await app.page.locator(".debrief-accept").click();
  await dialog(app, "Updated 2 characters from Session 3");
  const twin = tempVault(files);
  await cliOk(twin, ["progression", "3", "--campaign", "south", "--apply"]);
  expect(await app.files()).toEqual(twin.files());
});
