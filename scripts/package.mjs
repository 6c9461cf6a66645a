// npm run package [-- TAG]: the files of a release, in release/.
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { build } from "./lib/build.mjs";
import { readJson, versionIn } from "./lib/json.mjs";
import { notices } from "./lib/notices.mjs";
import { npm } from "./lib/npm.mjs";
import { copyPlugin } from "./lib/plugin.mjs";
import { isPrebuiltCurrent, STALE } from "./lib/prebuilt.mjs";
import { Failure, script } from "./lib/process.mjs";

const FOLDER = "release";
/** A phone parses main.js at every start. Obsidian Sync's standard plan takes no file over 5 MB. */
const MAX_BUNDLE_BYTES = 3_500_000;

/** @param {string | undefined} tag */
function checkVersions(tag) {
  const { version, minAppVersion } = /** @type {{ version: string, minAppVersion: string }} */ (
    readJson("manifest.json")
  );
  const others = {
    "package.json": versionIn("package.json"),
    "the tag": tag ?? version,
  };
  for (const [place, found] of Object.entries(others)) {
    if (found !== version) throw new Failure(`manifest.json says ${version}, but ${place} says ${found}.`);
  }
  const supported = /** @type {Record<string, string>} */ (readJson("versions.json"));
  if (supported[version] !== minAppVersion) throw new Failure(`versions.json needs "${version}": "${minAppVersion}".`);
}

await script(async () => {
  checkVersions(process.argv[2]);
  if (!isPrebuiltCurrent()) throw new Failure(STALE);
  await build();
  const { size } = statSync("main.js");
  if (size > MAX_BUNDLE_BYTES) throw new Failure(`main.js has ${size} bytes, over the limit of ${MAX_BUNDLE_BYTES}.`);

  rmSync(FOLDER, { recursive: true, force: true });
  copyPlugin(FOLDER);
  writeFileSync(`${FOLDER}/NOTICES.txt`, await notices());
  npm(["pack", "--ignore-scripts", "--silent", "--pack-destination", FOLDER]);
  for (const name of readdirSync(FOLDER)) console.log(`${FOLDER}/${name}  ${statSync(`${FOLDER}/${name}`).size} bytes`);
});
