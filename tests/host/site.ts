import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions } from "esbuild";

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test host</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><link rel="stylesheet" href="theme.css"><link rel="stylesheet" href="styles.css">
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

/** Serves the host and the built plugin on loopback, which makes the page a secure context as the app's is. */
export async function startSite() {
  const made: Record<string, string> = {
    "/": PAGE,
    "/host.js": await bundled({ entryPoints: [inProject("tests/host/page/main.ts")] }),
  };
  const server = createServer(async ({ url = "/" }, response) => {
    const file = FILES[url];
    const body = file ? await readFile(inProject(file)).catch(() => undefined) : made[url];
    const type = TYPES[url.split(".").pop() ?? ""] ?? "text/html";
    response.writeHead(body === undefined ? 404 : 200, { "Content-Type": `${type}; charset=utf-8` }).end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const serves = (url: URL) => url.origin === origin && (url.pathname in made || url.pathname in FILES);
  return { origin, made, serves };
}

export type Site = Awaited<ReturnType<typeof startSite>>;
