// npm run build-core: compiles the core for a release, into core/prebuilt.
import { build } from "./lib/build.mjs";
import { savePrebuilt, sourcesDigest } from "./lib/prebuilt.mjs";
import { announce, script } from "./lib/process.mjs";
import { compileWasm, CORE } from "./lib/wasm.mjs";

await script(async () => {
  const sources = sourcesDigest();
  announce("Compiling the core. Optimising it takes a few minutes");
  compileWasm("debrief-wasm", CORE, { release: true });
  savePrebuilt(sources);
  await build();
  console.log("Commit core/prebuilt with the release.");
});
