// The shell's map: no file and no folder imports one that leads back to it, not even for a type.

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { projectPath } from "../support/vault";

type Edge = [from: string, to: string];

const FILES = readdirSync(projectPath("plugin"), { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\.tsx?$/.test(path));

const IMPORTS = FILES.flatMap((file) =>
  ts
    .preProcessFile(readFileSync(projectPath(`plugin/${file}`), "utf8"))
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .flatMap(({ fileName }): Edge[] => {
      const stem = posix.join(posix.dirname(file), fileName);
      const target = [".ts", ".tsx", "/index.ts"].map((end) => stem + end).find((path) => FILES.includes(path));
      return target ? [[file, target]] : [];
    }),
);

function circles(edges: Edge[]): string[] {
  const [found, done] = [[] as string[], new Set<string>()];
  const visit = (node: string, way: string[]) => {
    if (way.includes(node)) return void found.push([...way.slice(way.indexOf(node)), node].join(" > "));
    if (done.has(node)) return;
    for (const [from, to] of edges) if (from === node && to !== node) visit(to, [...way, node]);
    done.add(node);
  };
  for (const [from] of edges) visit(from, []);
  return [...new Set(found)];
}

test("a circle is found", () => {
  const edges = ["ab", "bc", "cb", "ad"].map((pair) => [...pair] as Edge);
  expect(circles(edges)).toEqual(["b > c > b"]);
});

test("no files import each other in a circle", () => {
  expect(IMPORTS.length).toBeGreaterThan(FILES.length);
  expect(circles(IMPORTS)).toEqual([]);
});

test("nor do the command line and the folders of src", () => {
  const roomOf = (file: string) => file.replace(/^src\//, "").replace(/\/.*/, "");
  expect(circles(IMPORTS.map(([from, to]) => [roomOf(from), roomOf(to)]))).toEqual([]);
});

test("nor do the folders of ui", () => {
  const roomOf = (file: string) => /^src\/ui\/([^/]+)\//.exec(file)?.[1] ?? "";
  const edges = IMPORTS.map(([from, to]): Edge => [roomOf(from), roomOf(to)]);
  expect(circles(edges.filter(([from, to]) => from && to))).toEqual([]);
});
