// Reads the jobs of each CI system into one shape.
import { type Evidence, type Fact, fact } from "../core/facts.ts";
import { basename, join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { isPlainVariable } from "../core/secrets.ts";
import type { CiJob, SeenCall } from "../core/usage.ts";
import { type Doc, isTable, type Key, stringsOf, valueAt } from "../formats/document.ts";
import { citeOffset, withoutComments } from "../formats/source-code.ts";
import { readYaml } from "../formats/yaml.ts";
import { callsIn } from "./calls.ts";
import { isRelease } from "./effects.ts";

const CHECKS = /(?:^|[^a-z])(?:ci|tests?|testing|unit|lint(?:ers?|ing)?|checks?|verify|specs?|pr)(?:[^a-z]|$)/i;
const SHIPS = /releas|deploy|publish|(?:^|[^a-z])cd(?:[^a-z]|$)|pages|nightly/i;
/** Workflows that never show how the code is tested. Not parsing them is most of the time saved on CI files. */
const CHORES =
  /stale|label|codeql|scorecard|dependabot|renovate|greet|lock|triage|issue|comment|assign|sync|docs?\b|docker|bench|fuzz|changelog|translat|crowdin|claude|copilot|autofix/i;

/** Conditions that never hold, or hold only on Windows. */
const NEVER_HERE = /^(?:false|0|!true|(?:runner|matrix)\.(?:os|platform) ?== ?'windows[\w-]*')$/i;

/** Bounds a search through nested keys, where aliases can make a small file a huge tree. */
const MOST_NODES = 20_000;

function shipsOnly(name: string): boolean {
  return SHIPS.test(name) && !CHECKS.test(name);
}

function folderFrom(written: string | null): string | null {
  const folder = (written ?? ".").replace(/^\$\{\{ ?github\.workspace ?\}\}|^~\/[\w-]+/, ".");
  return /[$~]|^\//.test(folder) ? null : join(folder);
}

/** The calls of a script that is a string or a list of strings. */
function scriptAt(doc: Doc, path: Key[], cwd: string | null): SeenCall[] {
  return callsIn(doc.strings(...path).join("\n"), cwd, (line) => doc.citeText(path, line));
}

/** The variables that these tables set to a literal, the later table winning. */
function variablesAt(doc: Doc, ...paths: Key[][]): Record<string, string> {
  const written = paths.flatMap((path) => doc.entries(...path)).filter(([, value]) => typeof value !== "object");
  return Object.fromEntries(
    written.map(([name, value]) => [name, String(value)]).filter(([, text]) => !text.includes("$")),
  );
}

function imageName(service: unknown): string[] {
  const written = stringsOf(valueAt(service, "image") ?? valueAt(service, "name") ?? service)[0] ?? "";
  const name = basename(written.split(/[:@]/, 1)[0]);
  return /^[\w.-]{1,40}$/.test(name) && name !== "docker" && isPlainVariable("name", name) ? [name] : [];
}

function job(
  name: string,
  evidence: Evidence,
  services: unknown,
  calls: SeenCall[],
  actions: Fact<string>[] = [],
): CiJob {
  const listed = isTable(services) ? Object.values(services) : Array.isArray(services) ? services : [services];
  return {
    name,
    evidence,
    services: listed.flatMap(imageName),
    actions,
    calls: calls.filter((call) => !isRelease(call)),
  };
}

function isSwitchedOff(doc: Doc, path: Key[]): boolean {
  const condition = String(doc.get(...path, "if")).replace(/^\s*\$\{\{|\}\}\s*$/g, "").trim();
  return !condition.includes("||") && condition.split("&&").some((part) => NEVER_HERE.test(part.trim()));
}

function githubSteps(repo: Repo, doc: Doc, path: Key[], folder: string | null, isNested = false): SeenCall[] {
  const steps = doc.get(...path);
  return (Array.isArray(steps) ? steps : []).flatMap((_, index) => {
    const step = [...path, index];
    const local = /^\.\/(.+)/.exec(doc.string(...step, "uses") ?? "")?.[1];
    const action = local && !isNested ? repo.find(join(local), ["action.yml", "action.yaml"]) : null;
    if (action) return githubSteps(repo, readYaml(repo, action), ["runs", "steps"], null, true);
    if (
      isSwitchedOff(doc, step) || /python|node/.test(doc.string(...step, "shell") ?? "") ||
      shipsOnly(doc.string(...step, "name") ?? "")
    ) {
      return [];
    }
    const ambientEnv = variablesAt(doc, ["env"], [...path.slice(0, -1), "env"], [...step, "env"]);
    return scriptAt(doc, [...step, "run"], folderFrom(doc.string(...step, "working-directory") ?? folder))
      .map((call) => ({ ...call, ambientEnv }));
  });
}

function githubJobs(repo: Repo, file: string): CiJob[] {
  const name = basename(file);
  if ((SHIPS.test(name) || CHORES.test(name)) && !CHECKS.test(name)) return [];
  const doc = readYaml(repo, file);
  const defaultFolder = (...path: Key[]): string | null => doc.string(...path, "defaults", "run", "working-directory");
  return doc.entries("jobs").filter(([id]) => !isSwitchedOff(doc, ["jobs", id])).map(([id, definition]) => {
    const steps = valueAt(definition, "steps");
    const actions = (Array.isArray(steps) ? steps : []).flatMap((step, index) =>
      stringsOf(valueAt(step, "uses")).map((uses) =>
        fact(uses.split("@")[0].toLowerCase(), doc.cite("jobs", id, "steps", index, "uses"))
      )
    );
    const calls = githubSteps(repo, doc, ["jobs", id, "steps"], defaultFolder("jobs", id) ?? defaultFolder());
    return job(id, doc.cite("jobs", id), valueAt(definition, "services"), calls, actions);
  });
}

function gitlabJobs(repo: Repo, file: string): CiJob[] {
  const doc = readYaml(repo, file);
  return doc.entries().filter(([name]) => doc.has(name, "script") && !shipsOnly(doc.string(name, "stage") ?? ""))
    .filter(([name]) => doc.get(name, "when") !== "never")
    .map(([name]) => {
      const inherited = (key: string): Key[] =>
        [[name, key], ...doc.strings(name, "extends").map((base) => [base, key]), ["default", key]]
          .find((path) => doc.has(...path)) ?? [key];
      const before = scriptAt(doc, inherited("before_script"), ".");
      const calls = [...before, ...scriptAt(doc, [name, "script"], before.at(-1)?.cwd ?? ".")];
      return job(name, doc.cite(name), doc.get(...inherited("services")), calls);
    });
}

function travisJobs(repo: Repo, file: string): CiJob[] {
  const doc = readYaml(repo, file);
  const calls = ["before_install", "install", "before_script", "script"].flatMap((phase) =>
    scriptAt(doc, [phase], ".")
  );
  return [job("build", { file }, doc.get("services"), calls)];
}

function circleJobs(repo: Repo, file: string): CiJob[] {
  const doc = readYaml(repo, file);
  return doc.entries("jobs").map(([name]) => {
    const folder = doc.string("jobs", name, "working_directory");
    const calls = doc.list("jobs", name, "steps").flatMap((_, index) => {
      const run = ["jobs", name, "steps", index, "run"];
      const cwd = folderFrom(doc.string(...run, "working_directory") ?? folder);
      return scriptAt(doc, doc.has(...run, "command") ? [...run, "command"] : run, cwd);
    });
    // The first image is the one the job runs in.
    return job(name, doc.cite("jobs", name), doc.list("jobs", name, "docker").slice(1), calls);
  });
}

/** For systems that nest steps at any depth: each script under a key, except in parts named for shipping. */
function nestedJobs(repo: Repo, file: string): CiJob[] {
  const doc = readYaml(repo, file);
  let budget = MOST_NODES;
  const visit = (value: unknown, path: Key[]): SeenCall[] => {
    if (typeof value !== "object" || value === null || budget-- <= 0 || path.length > 16) return [];
    const label = ["stage", "job", "displayName", "name"].flatMap((key) => stringsOf(valueAt(value, key))).join(" ");
    const isOff = ["condition", "enabled"].some((key) => String(valueAt(value, key)) === "false");
    if (isOff || shipsOnly(label) || valueAt(value, "deployment")) return [];
    const key = ["script", "bash"].find((name) => valueAt(value, name) !== undefined);
    if (key) return scriptAt(doc, [...path, key], folderFrom(doc.string(...path, "workingDirectory")));
    return Object.entries(value).flatMap(([name, item]) => visit(item, [...path, name]));
  };
  const calls = visit(doc.data, []);
  if (budget < 0) repo.note(`steps past the limit of ${MOST_NODES} nodes were not read`, { file });
  return [job("build", { file }, undefined, calls)];
}

function jenkinsJobs(repo: Repo, file: string): CiJob[] {
  const text = withoutComments(repo.text(file) ?? "", "slash");
  const calls: SeenCall[] = [];
  let stage = "";
  const pattern =
    /\bstage ?\( ?["']([^"'\n]{0,80})|\b(?:sh|bat)[ (]{1,2}(?:script: ?)?('''|"""|'|")((?:(?!\2)[^]){0,2000})/g;
  for (const match of text.matchAll(pattern)) {
    stage = match[1] ?? stage;
    if (!match[3] || shipsOnly(stage)) continue;
    const start = match.index + match[0].length - match[3].length;
    calls.push(...callsIn(match[3], ".", (line) => citeOffset(file, text, start + match[3].indexOf(line))));
  }
  return [job("build", { file }, undefined, calls)];
}

const READERS: Readonly<Record<string, (repo: Repo, file: string) => CiJob[]>> = {
  "github-actions": githubJobs,
  "gitlab-ci": gitlabJobs,
  "travis": travisJobs,
  "circleci": circleJobs,
  "jenkins": jenkinsJobs,
  "azure-devops": nestedJobs,
  "bitbucket-pipelines": nestedJobs,
  "forgejo-actions": githubJobs,
};

/** The jobs that check the code, those named for testing first. */
export function readJobs(repo: Repo, systems: readonly Fact<string>[]): CiJob[] {
  const rank = ({ name, evidence }: CiJob): number =>
    2 * Number(/test|spec/i.test(name)) + Number(CHECKS.test(basename(evidence.file)));
  return systems
    .flatMap(({ value: id, evidence }) => evidence.flatMap(({ file }) => READERS[id]?.(repo, file) ?? []))
    .filter(({ name }) => !shipsOnly(name))
    .sort((a, b) => rank(b) - rank(a));
}
