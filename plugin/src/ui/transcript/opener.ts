// Which transcript a citation points into. A record or a recap names its own, a mark links a record, and other notes
// with footnotes link a recap in each block.

import { Notice, parseLinktext, type App } from "obsidian";
import { isRecord } from "../../shell/json";
import { nameOf } from "../../shell/paths";
import { blockWithId, leadOf, sourcesOf, type Citation } from "./citation";
import { openTranscript } from "./view";

/** Opens the transcript that a citation in the note at a path is from; null when the note leads to none. */
export type CitationOpener = (notePath: string, properties?: unknown) => ((citation: Citation) => void) | null;

/** Opens the transcript at the quote that a mark links to; null when the link leads to no record with a transcript. */
export type MarkOpener = (link: string, notePath: string) => (() => void) | null;

/** A note that names a transcript. */
interface Origin {
  path: string;
  sources: string[];
}

export function citationOpener(app: App): CitationOpener {
  return (path, given) => {
    const properties = given ?? app.metadataCache.getCache(path)?.frontmatter;
    // Other notes use `source` too, for a rulebook or a web page.
    const recaps = isRecap(properties) || isSessionRecord(properties) ? [] : linkedRecaps(app, path);
    const own = { path, sources: sourcesOf(properties) };
    if (recaps.length > 0) return (citation) => void openFromBlock(app, path, recaps, citation);
    return own.sources.length > 0 ? (citation) => void open(app, own, citation) : null;
  };
}

export function markOpener(app: App): MarkOpener {
  return (link, notePath) => {
    const { path, subpath } = parseLinktext(link);
    const record = app.metadataCache.getFirstLinkpathDest(path, notePath);
    const properties = record && app.metadataCache.getCache(record.path)?.frontmatter;
    const sources = isSessionRecord(properties) ? sourcesOf(properties) : [];
    if (!record || sources.length === 0) return null;
    const follow = async () => {
      const citation = blockWithId(await app.vault.cachedRead(record), subpath.slice("#^".length));
      await (citation
        ? open(app, { path: record.path, sources }, citation)
        : app.workspace.openLinkText(link, notePath));
    };
    return () => void follow();
  };
}

function isSessionRecord(properties: unknown): boolean {
  return isRecord(properties) && properties.type === "session record";
}

function isRecap(properties: unknown): boolean {
  return isRecord(properties) && "source_hash" in properties;
}

function linkedRecaps({ metadataCache }: App, path: string): (Origin & { line: number })[] {
  return (metadataCache.getCache(path)?.links ?? []).flatMap(({ link, position }) => {
    const target = metadataCache.getFirstLinkpathDest(parseLinktext(link).path, path);
    const properties = target && metadataCache.getCache(target.path)?.frontmatter;
    if (!target || !isRecap(properties)) return [];
    return [{ path: target.path, sources: sourcesOf(properties), line: position.start.line }];
  });
}

async function openFromBlock(app: App, path: string, recaps: (Origin & { line: number })[], citation: Citation) {
  const file = app.vault.getFileByPath(path);
  const lead = file && leadOf(await app.vault.cachedRead(file), citation);
  const recap =
    lead && recaps.find(({ line, sources }) => lead.first <= line && line <= lead.last && sources.length > 0);
  if (recap) await open(app, recap, citation);
  else new Notice("The section with this claim links no recap, so its transcript is not known.");
}

function open(app: App, { path, sources }: Origin, citation: Citation): Promise<void> {
  // A transcript that was moved is found by its name, as a link would find it.
  const locate = (source: string) =>
    app.vault.getFileByPath(source) ??
    app.metadataCache.getFirstLinkpathDest(source, path) ??
    app.metadataCache.getFirstLinkpathDest(nameOf(source), path);
  return openTranscript(app, { sources: sources.map((source) => locate(source)?.path ?? source), ...citation });
}
