import { readFileSync } from "node:fs";
import { projectPath } from "../support";

interface Case {
  id: string;
  why: string;
  notes: Record<string, string>;
  path: string;
  input: string;
  expected: string;
}

export function cases(name: "links" | "frontmatter"): Case[] {
  const lines = readFileSync(projectPath(`tests/fixtures/${name}.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => ({ notes: {}, path: "note.md", ...JSON.parse(line) }));
}
