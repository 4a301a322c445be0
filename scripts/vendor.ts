import { causeOf } from "../detectors/core/diagnostics.ts";
import { compareText, unique } from "../detectors/core/lists.ts";
import { dirname, isWithin, join, relative } from "../detectors/core/paths.ts";
import { entryInfo } from "../detectors/libs/npm/fs.ts";
import { type Input, type Outcome, runScript, usageError } from "./_lib/cli.ts";
import { EXIT, Failure, requireGrant } from "./_lib/exit.ts";
import { aligned, toJson } from "./_lib/output.ts";
import { type Edit, planUpdate, updateFile } from "./_lib/safe-write.ts";
import type { ScriptName } from "./_lib/scripts.ts";
import { bundleScript, refreshSources } from "./_lib/vendor/bundle.ts";
import { HOOK_SCRIPTS, withHooks } from "./_lib/vendor/hook-settings.ts";
import type { Build } from "./_lib/vendor/licences.ts";
import { type Agent, AGENTS, projectOf, SETTINGS_FILES } from "./_lib/vendor/project.ts";
import { isOurPage, scriptPathOf, skillPage } from "./_lib/vendor/skill-page.ts";
import { isSkill, SKILL_NAMES } from "./_lib/vendor/skills.ts";

const FLAGS = {
  skill: { value: "NAME", choices: SKILL_NAMES, repeatable: true, help: "write only this skill" },
  hooks: {
    value: "AGENT",
    choices: AGENTS,
    help: "also write the guard, and add both hooks to the project's settings",
  },
  std: { help: "bundle the build on @std, which needs JSR, instead of the one on npm packages" },
};

type Options = Input<keyof typeof FLAGS>;

interface Write {
  readonly folder: string;
  readonly name: string;
  readonly edit: Edit;
}

function scriptsToWrite(input: Options, destination: string): ScriptName[] {
  const chosen = SKILL_NAMES.filter((name) => !input.has("skill") || input.values("skill").includes(name));
  const hasGuard = !input.has("skill") && entryInfo(`${destination}/${scriptPathOf("command-guard")}`);
  return unique([...chosen, ...(input.has("hooks") || hasGuard ? HOOK_SCRIPTS : [])]);
}

function settingsWrite(agent: Agent, destination: string): Write {
  const here = Deno.cwd().replaceAll("\\", "/");
  const absolute = join(here, destination);
  const project = projectOf(absolute, here);
  // A project above the current folder is as likely the home folder, whose settings apply to every project.
  if (!isWithin(project, absolute) || (project !== here && isWithin(project, here))) {
    throw usageError("with --hooks, run from the project's root, with a DEST inside it");
  }
  const folder = project === here ? "." : project;
  requireGrant("read", folder);
  return { folder, name: SETTINGS_FILES[agent], edit: (text) => withHooks(text, agent, relative(project, absolute)) };
}

async function skillWrites(name: ScriptName, folder: string, build: Build): Promise<Write[]> {
  const script = await bundleScript(name, build);
  const scriptWrite = { folder, name: scriptPathOf(name), edit: () => script };
  if (!isSkill(name)) return [scriptWrite];
  const wasVendored = entryInfo(`${folder}/${scriptWrite.name}`) !== null;
  const edit: Edit = (old) => {
    if (old === null || wasVendored || isOurPage(old)) return skillPage(name);
    throw new Failure(EXIT.badInput, `${name}/SKILL.md: it is another skill of that name; nothing was written`);
  };
  return [{ folder, name: `${name}/SKILL.md`, edit }, scriptWrite];
}

/** Finds every reason to refuse before the first byte is written. */
function rehearse({ folder, name, edit }: Write): void {
  if (!entryInfo(folder)) return;
  const { path, status } = planUpdate(folder, name, edit);
  if (status === "unchanged") return;
  requireGrant("write", ...(entryInfo(dirname(path)) ? [path, `${path}.tmp`] : [dirname(path)]));
}

function makeFolder(destination: string): void {
  try {
    Deno.mkdirSync(destination, { recursive: true });
  } catch (error) {
    throw new Failure(EXIT.cannotWrite, `${destination} could not be made (${causeOf(error)})`);
  }
}

async function run(input: Options): Promise<Outcome> {
  const destination = input.operand;
  if (!destination) throw usageError("DEST is missing");
  requireGrant("read", destination);
  requireGrant("write", destination);
  if (entryInfo(destination)?.kind === "file") throw usageError(`${destination}: not a folder`);
  const agent = input.value("hooks") as Agent | undefined;
  const build = input.has("std") ? "std" : "npm";
  const names = scriptsToWrite(input, destination);

  const settings = agent ? [settingsWrite(agent, destination)] : [];
  settings.forEach(rehearse);
  await refreshSources(names, build);
  const skills: Write[] = [];
  for (const name of names) skills.push(...await skillWrites(name, destination, build));
  skills.forEach(rehearse);

  makeFolder(destination);
  // The settings come last, so that no hook ever names a script that is not there yet.
  const files = [...skills, ...settings].map(({ folder, name, edit }) => ({
    path: join(folder, name),
    status: updateFile(folder, name, edit).status,
  })).sort((a, b) => compareText(a.path, b.path));
  const notes = agent === "codex" ? ["Codex runs a new hook only after you trust it in /hooks"] : [];
  const report = { build, skills: names.filter(isSkill).sort(), hooks: agent ?? null, files, notes };
  return {
    stdout: input.has("json") ? toJson(report) : aligned(files.map(({ status, path }) => [status, path])),
    notes,
  };
}

await runScript({ name: "vendor", flags: FLAGS, run });
