// Ways in which a block that is written still fails to reach an agent.
import { basename, child, dirname } from "../../../detectors/core/paths.ts";
import type { Repo } from "../../../detectors/core/repo.ts";
import { BLOCK_END, markdownLines } from "../../../detectors/formats/markdown.ts";

const CODEX_BUDGET_BYTES = 32 * 1024;

/** Files that an agent reads instead of AGENTS.md, and what to say of one that does not import it. */
const RIVAL_FILES = [
  {
    names: ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"],
    note: "it hides AGENTS.md, and so the block, from Claude Code; add the line @AGENTS.md to it",
  },
  {
    names: ["GEMINI.md"],
    note: "Gemini CLI reads it and not AGENTS.md, and so misses the block; add the line @./AGENTS.md to it",
  },
];

export function importsAgentsFile(text: string): boolean {
  return markdownLines(text).some((line) =>
    line.kind === "prose" && /(?:^|\s)@(?:\.{1,2}\/)?AGENTS\.md\b/.test(line.text)
  );
}

/** `text` is the file's whole text with the block in it. */
export function notePlacement(repo: Repo, file: string, text: string): void {
  const throughBlock = text.slice(0, text.lastIndexOf(BLOCK_END) + BLOCK_END.length);
  if (new TextEncoder().encode(throughBlock).length > CODEX_BUDGET_BYTES) {
    repo.note("the block ends past 32 KiB, where Codex stops reading; move its markers up", { file });
  }
  if (basename(file) !== "AGENTS.md") return;
  const isSameFile = (path: string): boolean => [path, file].some((either) => repo.info(either)?.kind === "link");
  for (const { names, note } of RIVAL_FILES) {
    const present = names.map((name) => child(dirname(file), name)).filter((path) => repo.info(path));
    const leadsToBlock = present.some((path) => isSameFile(path) || importsAgentsFile(repo.localText(path) ?? ""));
    if (present.length > 0 && !leadsToBlock) repo.note(note, { file: present[0] });
  }
}
