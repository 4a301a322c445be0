// The commands that a repository's guides show. They are evidence for choosing, never text to copy.
import { child } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { SeenCall } from "../core/usage.ts";
import { linesOutsideBlock } from "../formats/markdown.ts";
import { callsIn, toCall } from "./calls.ts";
import { runsInContainer, startsContainers } from "./effects.ts";

/** Whom a guide is written for. A README's commands are often meant for the package's users. */
export type Audience = "agents" | "contributors" | "anyone";

export interface GuideCall extends SeenCall {
  readonly audience: Audience;
  /** The guide says not to run it. */
  readonly isForbidden: boolean;
}

const GUIDES: readonly (readonly [Audience, RegExp])[] = [
  ["agents", /^(?:agents?|claude|gemini|copilot-instructions)\.md$/i],
  [
    "contributors",
    /^(?:contributing|development|developing|hacking|testing|build(?:ing)?)(?:\.(?:md|markdown|rst|txt))?$/i,
  ],
  ["anyone", /^readme(?:\.(?:md|markdown|rst|txt))?$/i],
];
const GUIDE_FOLDERS = [".", ".github", "docs"];
const SHELL_LANGUAGES = /^(?:|sh|bash|zsh|shell|console|shell-session|shellscript|terminal|cmd|text|powershell)$/;
const LONGEST_COMMAND = 300;

/** Ends the words before a command that must not be run. */
const FORBIDS =
  /\b(?:never|not(?! running| using)|don['’]t|avoid|instead of|rather than)[*_: ]{1,6}(?:ever )?(?:(?:run|running|use|using|invoke|call|execute)[*_: ]{1,4})?(?:(?:a|the|bare|plain|raw|full) ){0,2}[*_]{0,2}$/i;
const CONDITIONAL = /^\W{0,8}(?:if|when)\b/i;
const CONTINUES_LIST = /^[ ,/*]{0,4}(?:(?:or|nor|and) )?$/;
/** Begins the words after a command that is forbidden only at times. */
const QUALIFIES = /^[ *]{0,4}(?:without|while|before|after|if|when|from|in|inside|with|on|to|for)\b/i;

interface Snippet {
  readonly text: string;
  readonly isForbidden: boolean;
}

function spansIn(line: string): Snippet[] {
  const parts = line.split(/`+/);
  const spans: Snippet[] = [];
  let isNegated = false;
  for (let index = 1; index < parts.length; index += 2) {
    const before = parts[index - 1].slice(-80);
    isNegated = (FORBIDS.test(before) && !CONDITIONAL.test(parts[0])) || (isNegated && CONTINUES_LIST.test(before));
    spans.push({ text: parts[index], isForbidden: isNegated && !QUALIFIES.test(parts[index + 1] ?? "") });
  }
  return spans;
}

function callsInGuide(repo: Repo, file: string, audience: Audience): GuideCall[] {
  return linesOutsideBlock(repo.text(file) ?? "").flatMap(({ text, number, kind, language }) => {
    if (kind === "fence" || text.length > 4 * LONGEST_COMMAND) return [];
    const isCode = kind === "code" ? SHELL_LANGUAGES.test(language) : /^(?: {4}|\t|\s*\$ )[^`]*$/.test(text);
    const snippets = isCode ? [{ text: text.trim(), isForbidden: false }] : spansIn(text);
    return snippets.flatMap(({ text: written, isForbidden }) => {
      const line = written.replace(/^[$>%] /, "");
      const mayBeCommand = /^[\w./]/.test(line) && line.length <= LONGEST_COMMAND &&
        (kind === "code" || /^[a-z.][\w./-]*(?: |$)|^[A-Z_]+=/.test(line));
      // Guides change folder in prose as often as in code, so each line is read as if typed at the top.
      const calls = mayBeCommand ? callsIn(line, ".", () => ({ file, line: number })) : [];
      return calls.map((call) => ({ ...call, audience, isForbidden }));
    });
  });
}

/**
 * After a guide has opened a shell in a container, its commands are typed there. One that also installs something may
 * be describing a second way to work, on the host, and is taken as it stands.
 */
function inOpenedShell(calls: GuideCall[]): GuideCall[] {
  const opening = calls.findIndex((call) =>
    /^(?:ba|z)?sh$/.test(call.program) && call.args.length === 0 && runsInContainer(call)
  );
  const isOnHost = (call: GuideCall): boolean => !runsInContainer(call) && !startsContainers(call);
  const installs = ({ program, args }: GuideCall): boolean =>
    program === "setup" || /^(?:install|i|ci|sync)$/.test(args[0]);
  if (opening < 0 || calls[0].audience === "anyone" || calls.filter(isOnHost).some(installs)) return calls;
  const entry = calls[opening].launchers.flat();
  return calls.map((call, index) =>
    index > opening && isOnHost(call) && call.argv.length > 1
      ? { ...call, ...toCall({ ...call, argv: [...entry, ...call.argv] }) }
      : call
  );
}

/** Our own block is never read. */
export function readGuideCalls(repo: Repo): GuideCall[] {
  return GUIDES.flatMap(([audience, pattern]) =>
    GUIDE_FOLDERS.flatMap((folder) =>
      repo.namesIn(folder).filter((name) => pattern.test(name)).flatMap((name) =>
        inOpenedShell(callsInGuide(repo, child(folder, name), audience))
      )
    )
  );
}
