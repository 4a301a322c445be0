import { expect, test } from "bun:test";
import { Repo } from "../../../detectors/core/repo.ts";
import { readUsage } from "../../../detectors/tasks/usage.ts";
import { detectIn, inMemory } from "../../support/trees.ts";

const usageOf = (files) => readUsage(new Repo(inMemory(files)));
const spelled = (calls) => calls.map(({ cwd, argv, evidence }) => `${cwd}$ ${argv.join(" ")} :${evidence.line}`);

// deno-fmt-ignore
test.each([
  [".github/workflows/ci.yml", "jobs:\n  test:\n    defaults: { run: { working-directory: api } }\n    services: { db: { image: 'postgres:16' } }\n    steps:\n      - run: |\n          one\n          npm publish\n  deploy:\n    steps:\n      - run: two\n", ["api$ one :7"], ["postgres"]],
  [".gitlab-ci.yml", "default:\n  services: [redis:7]\nunit:\n  script:\n    - cd api\n    - one\nship:\n  stage: deploy\n  script: two\n", ["api$ one :6"], ["redis"]],
  [".circleci/config.yml", "jobs:\n  test:\n    docker: [{ image: node }, { image: 'cimg/mysql:8' }]\n    steps:\n      - run:\n          command: one\n", [".$ one :6"], ["mysql"]],
  [".travis.yml", "services: mongodb\nscript: one\nafter_success: two\n", [".$ one :2"], ["mongodb"]],
  ["azure-pipelines.yml", "stages:\n- stage: Test\n  jobs:\n  - steps:\n    - script: one\n- stage: Deploy\n  jobs:\n  - steps:\n    - script: two\n", [".$ one :5"], []],
  ["Jenkinsfile", "stage('Test') {\n  // sh 'old'\n  sh 'one'\n}\nstage('Deploy') { sh 'two' }\n", [".$ one :3"], []],
])("%s gives its checks and no release step", async (file, text, calls, services) => {
  const usage = await usageOf({ [file]: text });
  expect(spelled(usage.ciCalls())).toEqual(calls);
  expect(usage.jobs.flatMap((job) => job.services)).toEqual(services);
});

// deno-fmt-ignore
test.each([
  ["Makefile", "RUN ?= go\ntest: build\n\t@$(RUN) test \\\n\t  ./...\nbuild: test\n\tgo build\n", [".$ go build :6", ".$ go test ./... :3"]],
  ["justfile", 'run := "go"\nbuild:\n  go build\ntest *args: build\n  @{{run}} test ./... {{args}}\n', [".$ go build :3", ".$ go test ./... :5"]],
  ["Taskfile.yml", "vars: { RUN: go }\ntasks:\n  build: go build\n  test:\n    deps: [build]\n    cmds:\n      - go test ./... {{.CLI_ARGS}}\n", [".$ go build :3", ".$ go test ./... :7"]],
])("a target of %s is followed through its prerequisites", async (file, text, calls) => {
  const usage = await usageOf({ [file]: text });
  expect(spelled(usage.followTask(usage.sharedBooksIn(".")[0], "test"))).toEqual(calls);
});

test("what CI does before the tests is reported, in the recorded Compose form", async () => {
  const steps = [
    "docker-compose up -d db",
    "npm ci",
    "API_TOKEN=hunter2 npm run db:seed",
    "npm run build",
    "npm test",
    "npm run build:docs",
  ];
  const needsWith = async (record) =>
    (await detectIn({
      "package.json": { scripts: { test: "jest", build: "vite build" } },
      "CLAUDE.md": `DOCKER_COMPOSE: ${record}\n`,
      ".github/workflows/ci.yml": `jobs:\n  test:\n    services: { a: { image: redis } }\n    steps:\n${
        steps.map((run) => `      - run: ${run}\n`).join("")
      }`,
    })).test_needs;
  expect(await needsWith("docker compose")).toEqual({
    env_file: null,
    start_cmd: null,
    services: ["redis"],
    steps: ["docker compose up -d db", "npm run build"],
  });
  expect((await needsWith("none")).steps).toEqual(["npm run build"]);
});
