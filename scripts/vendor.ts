import { compareText } from "../detectors/core/lists.ts";
import { fromSystemPath, join } from "../detectors/core/paths.ts";
import { entryInfo } from "../detectors/libs/npm/fs.ts";
import { type Input, type Outcome, runScript, usageError } from "./_lib/cli.ts";
import { EXIT, requireGrant } from "./_lib/exit.ts";
import { type Agent, AGENTS } from "./_lib/hooks/agents.ts";
import { aligned, toJson } from "./_lib/output.ts";
import { applyChanges, type PlannedChange } from "./_lib/vendor/file-changes.ts";
import { planAdding, planRemoving, type Request } from "./_lib/vendor/plan.ts";
import { SKILL_NAMES } from "./_lib/vendor/skills.ts";
import { warningsAfter } from "./_lib/vendor/warnings.ts";

const FLAGS = {
  skill: { value: "NAME", choices: SKILL_NAMES, repeatable: true, help: "only this skill" },
  hooks: { value: "AGENT", choices: AGENTS, repeatable: true, help: "also the guard, and both hooks of this agent" },
  plugin: { value: "DIR", help: "write a Claude Code plugin with the skills and both hooks; DEST is then optional" },
  check: { help: "write nothing; exit 1 if a copy is missing or out of date" },
  remove: { help: "take out what vendor put in, and nothing else" },
  std: { help: "bundle the build on @std, which needs JSR, instead of the one on npm packages" },
};

type Options = Input<keyof typeof FLAGS>;

const STATUS_WHEN_CHECKING = { created: "missing", updated: "stale", unchanged: "unchanged", removed: "stale" };

function outputFolder(given: string | undefined, isCheck: boolean): string | null {
  if (!given) return null;
  const folder = fromSystemPath(given);
  requireGrant("read", folder);
  if (!isCheck) requireGrant("write", folder);
  if (entryInfo(folder)?.kind === "file") throw usageError(`${folder}: not a folder`);
  return folder;
}

function requestOf(input: Options, notes: Set<string>): Request {
  const isCheck = input.has("check");
  if (isCheck && input.has("remove")) throw usageError("--check and --remove cannot be combined");
  if (!input.operand && (input.has("hooks") || !input.has("plugin"))) throw usageError("DEST is missing");
  return {
    destination: outputFolder(input.operand, isCheck),
    plugin: outputFolder(input.value("plugin"), isCheck),
    skills: SKILL_NAMES.filter((name) => input.values("skill").includes(name)),
    agents: [...new Set(input.values("hooks"))] as Agent[],
    build: input.has("std") ? "std" : "npm",
    isCheck,
    note: (text) => notes.add(text),
  };
}

function filesOf(changes: readonly PlannedChange[], isCheck: boolean): { path: string; status: string }[] {
  return changes.map(({ folder, name, status }) => ({
    path: join(folder, name),
    status: isCheck ? STATUS_WHEN_CHECKING[status] : status,
  })).sort((a, b) => compareText(a.path, b.path));
}

async function run(input: Options): Promise<Outcome> {
  const noted = new Set<string>();
  const request = requestOf(input, noted);
  const { agents, build, isCheck, note } = request;
  const { changes, skills, additions } = input.has("remove") ? planRemoving(request) : await planAdding(request);
  const isOutOfDate = isCheck && changes.some(({ status }) => status !== "unchanged");
  if (!isCheck) applyChanges(changes);
  if (isOutOfDate) note("to bring the copies up to date, run the same command without --check");
  if (!isCheck && !input.has("remove")) (await warningsAfter(request, changes)).forEach(note);

  const [files, notes] = [filesOf(changes, isCheck), [...noted]];
  const text = [
    aligned(files.map(({ status, path }) => [status, path])),
    ...additions.map(({ file, text }) => `Add this to ${file}:\n\n${text}`),
  ].join("\n\n");
  const report = { build, skills, hooks: agents[0] ?? null, agents, files, additions, notes };
  return { stdout: input.has("json") ? toJson(report) : text, notes, exitCode: isOutOfDate ? EXIT.found : EXIT.done };
}

await runScript({ name: "vendor", flags: FLAGS, run });
