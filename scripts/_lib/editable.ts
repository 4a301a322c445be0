// Which files may be edited: only text that is meant for what we write.
import { basename, extension, segmentsOf } from "../../detectors/core/paths.ts";
import { FILE_EXTENSIONS } from "../../detectors/core/plain-words.ts";
import { markdownLines } from "../../detectors/formats/markdown.ts";

const MARKDOWN_EXTENSIONS: readonly string[] = [".md", ".markdown", ".mdx", ".mdc"];
/** Agents' instruction files that do not say by their extension what they hold, such as .cursorrules. */
const INSTRUCTIONS_NAME =
  /(?:rules|hints|agents?|claude|instructions|guidelines|conventions|notes|readme|llms)(?:\.txt)?$/i;
const BUILD_FILE_NAME =
  /^(?:[a-z]+file|CMakeLists\.txt|requirements.*\.txt|go\.(?:mod|sum|work)|\.git[a-z]+|\.env.*)$/i;

// deno-fmt-ignore
const MANIFEST_STEMS: readonly string[] = [
  "package", "npm", "composer", "deno", "jsr", "tsconfig", "jsconfig", "angular", "nx", "turbo", "lerna", "rush",
  "biome", "eslintrc", "prettierrc", "global", "vcpkg", "stackprint",
];

function isProse(path: string): boolean {
  const name = basename(path);
  const ending = extension(name).toLowerCase();
  return MARKDOWN_EXTENSIONS.includes(ending) || (["", ".txt"].includes(ending) && INSTRUCTIONS_NAME.test(name));
}

/** settings.json may lead to any name that a team gives it, but not to a file that another tool owns. */
function isManifest(path: string): boolean {
  const [stem] = basename(path).replace(/^\./, "").split(/[.-]/, 1);
  return MANIFEST_STEMS.includes(stem);
}

/** Whether a file is source code, data or a build file, which a block of Markdown would break. */
export function isReadByTools(path: string): boolean {
  const ending = extension(path).slice(1).toLowerCase();
  return BUILD_FILE_NAME.test(basename(path)) || (!["md", "txt"].includes(ending) && FILE_EXTENSIONS.includes(ending));
}

/** Why what is meant for `name` must not go to `target`, where its links lead; or null. */
export function destinationFault(name: string, target: string): string | null {
  if (segmentsOf(target).some((segment) => segment.toLowerCase() === ".git")) {
    return `it leads to ${target}, which is git's own`;
  }
  const isSameKind = basename(target).endsWith(basename(name)) ||
    (isReadByTools(name) ? extension(target) === extension(name) && !isManifest(target) : isProse(target));
  return isSameKind ? null : `it links to ${target}, which is another kind of file`;
}

/** Why a file with this text must not be edited, or null. */
export function contentFault(text: string): string | null {
  if (text.includes("\0")) return "it is binary, or UTF-16 with no byte-order mark";
  if (text.startsWith("version https://git-lfs.github.com/spec/")) return "it is a Git LFS pointer; run git lfs pull";
  if (/^[\w./-]{1,255}\.md$/.test(text)) return `it is a link to ${text} that git checked out as text`;
  if (!/^>{7}(?: |\r?$)/m.test(text)) return null;
  const conflict = markdownLines(text).find((line) => line.kind === "prose" && /^(?:<{7}|>{7})(?: |$)/.test(line.text));
  return conflict ? `it has a merge conflict at line ${conflict.number}` : null;
}
