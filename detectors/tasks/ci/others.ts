// GitLab, Travis, CircleCI, Azure, Bitbucket and Jenkins.
import type { Repo } from "../../core/repo.ts";
import type { CiJob, SeenCall } from "../../core/usage.ts";
import { type Key, scalarText, stringsOf, valueAt } from "../../formats/document.ts";
import { citeOffset, withoutComments } from "../../formats/source-code.ts";
import { readYaml } from "../../formats/yaml.ts";
import { callsIn } from "../calls.ts";
import { folderFrom, scriptAt, shipsOnly, toJob } from "./job.ts";

/** Bounds a search through nested keys, where aliases can make a small file a huge tree. */
const MOST_NODES = 20_000;

export function gitlabJobs(repo: Repo, file: string): CiJob[] {
  const doc = readYaml(repo, file);
  return doc.entries().filter(([name]) => doc.has(name, "script") && !shipsOnly(doc.string(name, "stage") ?? ""))
    .filter(([name]) => doc.get(name, "when") !== "never")
    .map(([name]) => {
      const inheritedPath = (key: string): Key[] =>
        [[name, key], ...doc.strings(name, "extends").map((base) => [base, key]), ["default", key]]
          .find((path) => doc.has(...path)) ?? [key];
      const before = scriptAt(doc, inheritedPath("before_script"), ".");
      const calls = [...before, ...scriptAt(doc, [name, "script"], before.at(-1)?.cwd ?? ".")];
      return toJob(name, doc.cite(name), doc.get(...inheritedPath("services")), calls);
    });
}

export function travisJobs(repo: Repo, file: string): CiJob[] {
  const doc = readYaml(repo, file);
  const calls = ["before_install", "install", "before_script", "script"].flatMap((phase) =>
    scriptAt(doc, [phase], ".")
  );
  return [toJob("build", { file }, doc.get("services"), calls)];
}

export function circleJobs(repo: Repo, file: string): CiJob[] {
  const doc = readYaml(repo, file);
  return doc.entries("jobs").map(([name]) => {
    const folder = doc.string("jobs", name, "working_directory");
    const calls = doc.list("jobs", name, "steps").flatMap((_, index) => {
      const run = ["jobs", name, "steps", index, "run"];
      const cwd = folderFrom(doc.string(...run, "working_directory") ?? folder);
      return scriptAt(doc, doc.has(...run, "command") ? [...run, "command"] : run, cwd);
    });
    // The first image is the one the job runs in.
    return toJob(name, doc.cite("jobs", name), doc.list("jobs", name, "docker").slice(1), calls);
  });
}

/** For systems that nest steps at any depth: each script under a key, except in parts named for shipping. */
export function nestedJobs(repo: Repo, file: string): CiJob[] {
  const doc = readYaml(repo, file);
  let budget = MOST_NODES;
  const visit = (value: unknown, path: Key[]): SeenCall[] => {
    if (typeof value !== "object" || value === null || budget-- <= 0 || path.length > 16) return [];
    const label = ["stage", "job", "displayName", "name"].flatMap((key) => stringsOf(valueAt(value, key))).join(" ");
    const isOff = ["condition", "enabled"].some((key) => scalarText(valueAt(value, key)) === "false");
    if (isOff || shipsOnly(label) || valueAt(value, "deployment")) return [];
    const key = ["script", "bash"].find((name) => valueAt(value, name) !== undefined);
    if (key) return scriptAt(doc, [...path, key], folderFrom(doc.string(...path, "workingDirectory")));
    return Object.entries(value).flatMap(([name, item]) => visit(item, [...path, name]));
  };
  const calls = visit(doc.data, []);
  if (budget < 0) repo.note(`steps past the limit of ${MOST_NODES} nodes were not read`, { file });
  return [toJob("build", { file }, undefined, calls)];
}

/** `stage('name')` with the name; or `sh 'text'` with its quotes and its text. */
const JENKINS_STAGE_OR_SCRIPT =
  /\bstage ?\( ?["']([^"'\n]{0,80})|\b(?:sh|bat)[ (]{1,2}(?:script: ?)?('''|"""|'|")((?:(?!\2)[^]){0,2000})/g;

export function jenkinsJobs(repo: Repo, file: string): CiJob[] {
  const text = withoutComments(repo.text(file) ?? "", "slash");
  const calls: SeenCall[] = [];
  let stage = "";
  for (const match of text.matchAll(JENKINS_STAGE_OR_SCRIPT)) {
    stage = match[1] ?? stage;
    if (!match[3] || shipsOnly(stage)) continue;
    const start = match.index + match[0].length - match[3].length;
    calls.push(...callsIn(match[3], ".", (line) => citeOffset(file, text, start + match[3].indexOf(line))));
  }
  return [toJob("build", { file }, undefined, calls)];
}
