import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions } from "esbuild";
import type { BrowserContext } from "playwright-core";

/** Answered by interception: nothing listens here. Loopback makes the page a secure context, as the app's is. */
export const ORIGIN = "http://localhost";

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test host</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="theme.css"><link rel="stylesheet" href="styles.css">
<body><script src="lucide.js"></script><script src="host.js"></script>`;

const FILES: Record<string, string> = {
  "/main.js": "main.js",
  "/manifest.json": "manifest.json",
  "/styles.css": "styles.css",
  "/theme.css": "tests/host/theme.css",
  "/lucide.js": "node_modules/lucide/dist/umd/lucide.min.js",
  "/inter.woff2": "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
};

const TYPES: Record<string, string> = { css: "text/css", js: "text/javascript" };

export async function bundled(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({ bundle: true, target: "es2022", ...options, write: false });
  return outputFiles[0]?.text ?? "";
}

let hostScript: Promise<string> | undefined;

/** Serves the host and the built plugin. Any other request is refused and reported. */
export async function serve(context: BrowserContext, onStray: (url: string) => void): Promise<void> {
  hostScript ??= bundled({ entryPoints: [inProject("tests/host/page/main.ts")] });
  await context.route("**/*", async (route) => {
    const url = new URL(route.request().url());
    const file = FILES[url.pathname];
    const contentType = `${TYPES[url.pathname.split(".").pop() ?? ""] ?? "text/html"}; charset=utf-8`;
    if (url.origin === ORIGIN) {
      if (url.pathname === "/") return route.fulfill({ contentType, body: PAGE });
      if (url.pathname === "/host.js") return route.fulfill({ contentType, body: await hostScript });
      if (file) return route.fulfill({ contentType, body: await readFile(inProject(file)) });
    }
    onStray(url.href);
    return route.abort();
  });
}
