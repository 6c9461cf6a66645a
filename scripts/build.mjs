// npm run build [-- --dev]
import { build } from "./lib/build.mjs";
import { script } from "./lib/process.mjs";

await script(build);
