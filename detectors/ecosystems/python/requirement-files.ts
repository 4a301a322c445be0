// pip's requirements files, with their `-r` includes.
import type { Evidence } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Dependency } from "../../core/manifest.ts";
import { basename, dirname, relative } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import {
  packageKeys,
  parseRequirement,
  type Requirement,
  type RequirementSet,
  setKey,
  splitNames,
} from "./requirements.ts";

const FOR_DEVELOPERS =
  /(?:^|[^a-z])(?:dev|test|lint|doc|ci(?![a-z])|local|typ(?:e|ing)|mypy|style|build|release|bench|tox|qa|format|cov|contrib)/i;
const INCLUDE = /^(?:-r\s*|--requirement[\s=]+)(\S.*)/;
const OWN_PACKAGE = /^(?:(?:-e|--editable)[\s=]*)?["']?(?:file:)?\.\/?(?:\[([^\]]*)\])?["']?$/;
const LONGEST_LINE = 1024;

/** Each requirement or option with its line, and the comment lines below it, where pip-compile says who needs it. */
function entriesOf(text: string): { text: string; line: number; comments: string }[] {
  const entries: { text: string; line: number; comments: string }[] = [];
  text.split("\n").forEach((whole, index) => {
    const content = whole.slice(0, LONGEST_LINE).trim();
    const hash = content.search(/(?:^|\s)#/);
    const code = (hash < 0 ? content : content.slice(0, hash)).split(/(?:^|\s)--hash|\\$/)[0].trim();
    if (code) entries.push({ text: code, line: index + 1, comments: "" });
    if (hash >= 0 && entries.length > 0) entries[entries.length - 1].comments += content.slice(hash).trim();
  });
  return entries;
}

/** What the lines of a requirements file, or of a list in the same syntax, ask for. */
export function readRequirementLines(
  repo: Repo,
  lines: readonly { text: string; evidence: Evidence; indirect?: boolean }[],
  scope: Dependency["scope"],
): { requirements: Requirement[]; includes: string[]; files: string[]; unread: Evidence[] } {
  const found = { requirements: [] as Requirement[], includes: [] as string[], files: [] as string[] };
  const unread: Evidence[] = [];
  for (const { text, evidence, indirect } of lines) {
    const [include, own] = [INCLUDE.exec(text)?.[1], OWN_PACKAGE.exec(text)];
    const requirement = parseRequirement(/#egg=([\w.-]+)/.exec(text)?.[1] ?? text, scope, evidence);
    if (include) {
      const file = /:\/\/|\$/.test(include) ? null : repo.follow(evidence, include.replace(/^["']|["']$/g, ""));
      if (file && repo.info(file)) found.files.push(file);
      else if (file) repo.note(`the included file ${include} does not exist`, evidence);
    } else if (own) found.includes.push(...packageKeys(splitNames(own[1])));
    else if (requirement) found.requirements.push({ ...requirement, indirect });
    else if (!/^[-.$]|[/\\]/.test(text)) unread.push(evidence);
  }
  return { ...found, includes: [...found.includes, ...found.files.map((file) => setKey("file", file))], unread };
}

/** Whether a file's path within its project says that only developers install it. */
export function isForDevelopers(folder: string, file: string): boolean {
  return FOR_DEVELOPERS.test(relative(folder, file));
}

/** The requirements files in a project's folder, in its `requirements` folder and beside its tests. */
export function requirementFilesOf(repo: Repo, folder: string): string[] {
  const near = repo.foldersIn(folder).filter((path) => /^(?:requirements?|tests?|testing)$/.test(basename(path)));
  return [...repo.filesUnder(folder, (path) => near.includes(path))].filter((file) => {
    const isNamed = /requirement/i.test(basename(file)) ||
      (dirname(file) !== folder && basename(dirname(file)).startsWith("requirement"));
    return isNamed && /\.(?:txt|in|pip|lock)$/.test(file) && !basename(file).includes("constraint");
  });
}

/** One set for each of these files and for each file that they include. */
export function readRequirementFiles(repo: Repo, folder: string, files: readonly string[]): RequirementSet[] {
  const sets = new Map<string, RequirementSet>();
  const visit = (file: string, depth: number): void => {
    if (sets.has(file)) return;
    if (depth > LIMITS.includeChain) {
      return repo.note(`includes past the limit of ${LIMITS.includeChain} in a chain were not read`, { file });
    }
    const isCompiled = file.endsWith(".lock") || (file.endsWith(".txt") && repo.has(`${file.slice(0, -4)}.in`));
    const content = readManifestText(repo, file);
    const lines = entriesOf(content).map(({ text, line, comments }) => ({
      text,
      evidence: { file, line },
      indirect: isCompiled || (comments.startsWith("# via") && !/-r |\.(?:toml|py|cfg)\)/.test(comments)),
    }));
    const read = readRequirementLines(repo, lines, isForDevelopers(folder, file) ? "dev" : "runtime");
    if (read.unread.length > 0) repo.note("this line is not a requirement, and was ignored", read.unread[0]);
    const { requirements, includes } = read;
    const isHashed = content.includes("--hash=");
    sets.set(file, { kind: "file", name: file, requirements, includes, isHashed, evidence: { file } });
    for (const included of read.files) visit(included, depth + 1);
  };
  for (const file of files) visit(file, 0);
  return [...sets.values()];
}
