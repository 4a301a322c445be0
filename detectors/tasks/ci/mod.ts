// Reads the jobs of each CI system into one shape.
import type { Fact } from "../../core/facts.ts";
import { basename } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { CiJob } from "../../core/usage.ts";
import { githubJobs } from "./github.ts";
import { NAMED_FOR_CHECKS, shipsOnly } from "./job.ts";
import { circleJobs, gitlabJobs, jenkinsJobs, nestedJobs, travisJobs } from "./others.ts";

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
    2 * Number(/test|spec/i.test(name)) + Number(NAMED_FOR_CHECKS.test(basename(evidence.file)));
  return systems
    .flatMap(({ value: id, evidence }) => evidence.flatMap(({ file }) => READERS[id]?.(repo, file) ?? []))
    .filter(({ name }) => !shipsOnly(name))
    .sort((a, b) => rank(b) - rank(a));
}
