import { basename, dirname, extension } from "../core/paths.ts";
import { roleOfPath } from "../core/roles.ts";
import { languageByName } from "../projects/file-language.ts";
import { areaOf } from "./test-files.ts";

const PROSE_ENDINGS = [".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc", ".org"];
// deno-fmt-ignore
const MEDIA_ENDINGS = [
  ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".pdf", ".woff", ".woff2", ".ttf", ".mp3", ".mp4", ".zip",
  ".gz", ".jar", ".wasm",
];

/** Whether a file is in a programming language, rather than markup, data or prose. */
export function isCode(path: string): boolean {
  const found = languageByName(basename(path));
  return found !== null && found.language.use !== "content";
}

export function isMedia(path: string): boolean {
  return MEDIA_ENDINGS.includes(extension(path).toLowerCase());
}

/** Snapshots and fixtures are often wrong on purpose, so no tool should check or rewrite them. */
export function isTestData(path: string): boolean {
  const area = areaOf(dirname(path));
  return area === "fixture" || (area === "test" && !isCode(path)) || path.endsWith(".snap");
}

/** Prose, and whatever else in a folder of docs is not code. */
export function isDocument(path: string): boolean {
  if (isTestData(path) || isCode(path)) return false;
  return PROSE_ENDINGS.includes(extension(path)) || /^[A-Z-]+$/.test(basename(path)) ||
    roleOfPath(dirname(path)) === "docs";
}
