import { posix } from "node:path";

/**
 * The links that lead to no file, and the citations that lead to no quote, as `note: link`. It resolves them as Obsidian does (by file name or the end of a path,
 * whatever the case, never by alias) and shares no code with the core, whose links it checks.
 */
export function brokenLinks(files: Record<string, string>) {
  const fold = (path: string) => `/${path}`.normalize("NFC").toLowerCase();
  const paths = Object.keys(files).map(fold);
  const resolves = (target: string, from: string) =>
    [target, posix.join(posix.dirname(from), target)]
      .map((path) => fold(path.replace(/^\//, "")))
      .some((end) => paths.some((path) => path.endsWith(end) || path.endsWith(`${end}.md`)));

  const blocks = new Set(Object.values(files).flatMap((text) => text.match(/(?<= )\^\w+(?=\r?$)/gm) ?? []));
  const uncited = (text: string) => (text.match(/\^\w+(?=\\?\|¶)/g) ?? []).filter((id) => !blocks.has(id));

  return Object.entries(files)
    .filter(([path]) => path.endsWith(".md"))
    .flatMap(([path, text]) =>
      linkTargets(text)
        .filter((target) => !resolves(target, path))
        .concat(uncited(text))
        .map((target) => `${path}: ${target}`),
    );
}

/** The files that a note's wikilinks and Markdown links name. */
export function linkTargets(text: string) {
  const prose = text.replace(/^(```|~~~)[^]*?^\1/gm, "").replace(/(?<!\\)`[^`\n]*`/g, "");
  const wiki = [...prose.matchAll(/(?<!\\)\[\[([^\]|#\n]*?)(?:(?:\\?\||#)[^\]\n]*)?\]\]/g)].map((link) =>
    link[1].trim(),
  );
  const markdown = [...prose.matchAll(/(?<!\\)\]\(<?([^)>#\n]*)[^)\n]*\)/g)]
    .filter((link) => !/^[a-z]+:/i.test(link[1]))
    .map((link) => decodeURIComponent(link[1]));
  return [...wiki, ...markdown].filter(Boolean);
}
