import { child } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { SeenCall } from "../core/usage.ts";
import { linesOutsideBlock } from "../formats/markdown.ts";
import { callsIn } from "./calls.ts";

/** Guides for contributors come first: a README's commands are often meant for the package's users. */
const GUIDES: readonly RegExp[] = [
  /^(?:contributing|development|developing|hacking|testing|build(?:ing)?)(?:\.(?:md|markdown|rst|txt))?$/i,
  /^readme(?:\.(?:md|markdown|rst|txt))?$/i,
];
const SHELL_LANGUAGES = /^(?:|sh|bash|zsh|shell|console|shell-session|shellscript|terminal|cmd|text|powershell)$/;
const LONGEST_COMMAND = 300;

function callsInGuide(repo: Repo, file: string): SeenCall[] {
  return linesOutsideBlock(repo.text(file) ?? "").flatMap(({ text, number, kind, language }) => {
    if (kind === "fence" || text.length > 4 * LONGEST_COMMAND) return [];
    const isCode = kind === "code" ? SHELL_LANGUAGES.test(language) : /^(?: {4}|\t|\s*\$ )/.test(text);
    const snippets = isCode ? [text.trim()] : text.split(/`+/).filter((_, index) => index % 2 === 1);
    // Guides change folder in prose as often as in code, so each line is read as if typed at the top.
    return snippets.map((snippet) => snippet.replace(/^[$>%] /, ""))
      .filter((snippet) => /^[\w./]/.test(snippet) && snippet.length <= LONGEST_COMMAND)
      .filter((snippet) => kind === "code" || /^[a-z.][\w./-]*(?: |$)|^[A-Z_]+=/.test(snippet))
      .flatMap((snippet) => callsIn(snippet, ".", () => ({ file, line: number })));
  });
}

export function readDocCalls(repo: Repo): SeenCall[] {
  return GUIDES.flatMap((pattern) =>
    [".", ".github", "docs"].flatMap((folder) =>
      repo.namesIn(folder).filter((name) => pattern.test(name)).flatMap((name) =>
        callsInGuide(repo, child(folder, name))
      )
    )
  );
}
