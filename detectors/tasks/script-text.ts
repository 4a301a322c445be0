// Settles what a shell script works out about itself, so that its calls can be read: its folder, and its constants.
import { dirname } from "../core/paths.ts";
import { absolutePath } from "./recipe.ts";

const OWN_PATH = /\$\{BASH_SOURCE(?:\[0\])?(?::-\$0)?\}|\$BASH_SOURCE\b|\$0\b|\$\{0\}/g;
const QUIET = String.raw`(?: ?[&12]?> ?(?:/dev/null|&1)){0,2}`;
const KNOWN_PATH = String.raw`(?:-[-PLef] )?("?/@root[\w@./"-]{0,300})`;
const FOLDER_OF = new RegExp(String.raw`\$\( ?dirname ${KNOWN_PATH} ?\)`, "g");
const RESOLVED = new RegExp(
  String
    .raw`\$\( ?(?:(?:realpath|readlink) ${KNOWN_PATH}|(?:CDPATH=\S{0,2} )?cd ${KNOWN_PATH}${QUIET} ?(?:&&|;) pwd(?: -P)?) ?\)`,
  "g",
);
const ASSIGNMENT = /^\s*(?:(?:export|readonly|local|declare) (?:-\w )?)?([A-Za-z_]\w*)(\+?)=(.*)/;
const CONSTANT = /^(?:"([^"$`\\]*)"|'([^'"$`\\]*)'|([\w@%+=:,./"-]*))\s*(?:#.*)?$/;
const LONGEST_LINE = 2000;

function withPathsResolved(line: string, file: string): string {
  let text = line.replace(OWN_PATH, () => absolutePath(file)).replaceAll("${0%/*}", absolutePath(dirname(file)))
    .replaceAll("$(git rev-parse --show-toplevel)", absolutePath());
  for (let round = 0; round < 3 && text.includes("$("); round++) {
    text = text.replace(FOLDER_OF, (_, path: string) => dirname(absolutePath(path.replaceAll('"', ""))))
      .replace(
        RESOLVED,
        (_, first?: string, second?: string) => absolutePath((first ?? second ?? "").replaceAll('"', "")),
      );
  }
  return text;
}

/** The script line for line, with each variable that only ever has one plain value replaced by it. */
export function settledScript(lines: readonly string[], file: string): string {
  const text = lines.join("\n");
  const counts = new Map<string, number>();
  for (const [, name] of text.matchAll(/\b([A-Za-z_]\w{0,80})\+?=/g)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const constants = new Map<string, string>();
  const emptyAtFirst = new Set<string>();
  return lines.map((line) => {
    if (line.length > LONGEST_LINE || !/[$=]/.test(line)) return line;
    const filled = line
      // `${PREFIX}pytest`, where a later branch may put a folder in front.
      .replace(
        /^(\s*)\$\{(\w+)\}(?=\w)/,
        (whole, indent: string, name: string) => emptyAtFirst.has(name) ? indent : whole,
      )
      .replace(
        /\$\{(\w+)\}|\$(\w+)/g,
        (whole, braced?: string, bare?: string) => constants.get(braced ?? bare ?? "") ?? whole,
      );
    const settled = withPathsResolved(filled, file);
    const [, name, appends, written] = ASSIGNMENT.exec(settled) ?? [];
    const parts = name && !appends ? CONSTANT.exec(written.replace(`\${${name}:-`, "").replace(/\}("?)$/, "$1")) : null;
    const value = parts && (parts[1] ?? parts[2] ?? parts[3].replaceAll('"', ""));
    if (value === "") emptyAtFirst.add(name);
    if (value !== null && value.length < 300 && counts.get(name) === 1 && !/^\s/.test(line)) constants.set(name, value);
    return settled;
  }).join("\n");
}
