import { describe, expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { concernsIn } from "../../detectors/guard/concerns.ts";
import { verdictOn } from "../../detectors/guard/verdict.ts";
import { analyze } from "../../detectors/projects/analysis.ts";
import { stackReport } from "../../detectors/stack/report.ts";
import { runScript } from "../support/deno.ts";
import { expectValid } from "../support/schema.ts";
import { inMemory, onDisk, ROOT } from "../support/trees.ts";

const REPOSITORY = {
  ".git/HEAD": "",
  "web/package.json": { scripts: { test: "vitest", "test:watch": "vitest --watch" }, devDependencies: { vitest: "3" } },
  "web/pnpm-lock.yaml": "",
  "web/src/a.test.ts": "",
  "old/package.json": { scripts: { test: "react-scripts test" }, dependencies: { "react-scripts": "5" } },
  "old/package-lock.json": "{}",
  "old/src/a.test.js": "",
  "browser/package.json": { scripts: { test: "karma start" } },
  "browser/karma.conf.js": "module.exports = (config) => config.set({ singleRun: false });",
  "browser/a.spec.js": "",
  "torn/package.json": {},
  "torn/yarn.lock": "",
  "torn/package-lock.json": "{}",
  "api/pyproject.toml": '[project]\nname = "api"\n',
  "api/uv.lock": "version = 1\n",
  "api/main.py": "",
  "work/go.work": "use ./a\n",
  "work/a/go.mod": "module a\n",
  "work/a/a.go": "",
};

async function reasonFor(source, line, cwd = "/repo") {
  const analysis = await analyze(source);
  const reasons = await Promise.all(concernsIn(line, cwd).map((concern) => verdictOn(concern, analysis, "/repo", cwd)));
  return reasons.find(Boolean) ?? null;
}

test.each([
  ["cd web && npm install", "`cd web && pnpm install`"],
  ["cd web/src; FOO=1 yarn", "`cd web && pnpm install`"],
  ["npm --prefix web i lodash", "`pnpm add`"],
  ["rm -rf web/node_modules && (cd web && npm ci)", "pnpm install"],
  ["cd api && poetry install", "uv sync"],
  ["cd web && pnpm run test:watch", "`cd web && pnpm run test --run`"],
  ["cd web && CI=true npx vitest --watch", "pnpm run test --run"],
  ["cd web && bun test", "uses Vitest"],
  ["cd web && npx jest src/a.test.ts", "uses Vitest"],
  ["cd old && npm test", "`cd old && CI=true npm test`"],
  ["CI=true cd old && npm test", "CI=true npm test"],
  ["npm --prefix old test", "CI=true npm test"],
  ["cd old && CI=true npm test -- --watchAll", "CI=true npm test"],
  ["cd old && npx jest", "CI=true npm test"],
  ["cd browser && npm test", "npm test -- --single-run"],
  ["cd work && go test ./...", "go test ./a/..."],
])("denies %s", async (line, advice) => expect(await reasonFor(inMemory(REPOSITORY), line)).toContain(advice));

test.each([
  "cd web && pnpm install",
  "cd web && pnpm test",
  "cd web && npx vitest",
  "cd web && npm run build",
  "cd web && npm install -g typescript",
  "cd web && yarn global add typescript",
  "cd web && yarn --version",
  "cd web && npm install --dry-run",
  "cd web && pnpm install || npm install",
  "cd web && pnpm run test:watch &",
  "cd web && timeout 20 pnpm run test:watch",
  "cd web && npx jest --version",
  'cd web && git commit -m "npm install"',
  "cd web && git commit -m \"$(cat <<'EOF'\ndon't\nnpm install\nEOF\n)\"",
  "cd web && cat > notes.md <<EOF\nnpm install\nEOF",
  "cd web # && npm install",
  "cd web && mkdir new && cd new && npm install",
  "cd web && rm pnpm-lock.yaml && npm install",
  'cd "$SOMEWHERE" && npm install',
  "(cd web) && npm install",
  "cd torn && npm install",
  "cd torn && yarn install",
  "cd api && pip install httpie",
  "cd old && export CI=1 && npm test",
  "cd old && npm test -- --watchAll=false",
  "cd browser && npx karma start --single-run",
  "cd 'web && npm install",
  "cd web; if [ -f yarn.lock ]; then yarn install; else pnpm install; fi",
  "cd web && test -f yarn.lock && yarn",
  "cd web; case $x in npm) npm install;; esac",
  "cd web; f() { npm install; }",
  "cd web; managers=(npm install)",
  "cd web; echo $'a\\'; npm install'",
  "cd web; npm_config_global=true npm i x; npm i -gf x",
  "cd web; builtin cd /tmp; npm i",
  "cd old; CI=true; export CI; npm test",
  "cd old; source .env.ci && npm test",
  "cd old; npx dotenv -e .env.ci -- npm test",
  "cd browser && npx karma start other.js",
  "cd web && (pnpm vitest --watch | tee log) &",
  "cd web && npx mocha /tmp/x.js",
  "cd web && pnpm add -D jest && pnpm exec jest",
  "cd old && npx jest --config other.json",
  "cd web && cat << EOF\n EOF\nyarn\nEOF",
  'cd web && npm install "',
  "cd api && poetry install -P ../other",
  "cd work/a && go test ./...",
])("is silent about %s", async (line) => expect(await reasonFor(inMemory(REPOSITORY), line)).toBeNull());

test("is silent where configuration may stop the watching", async () => {
  const source = inMemory({
    ...REPOSITORY,
    "old/.env.test": "CI=true\n",
    "browser/karma.conf.js": "c.set({ singleRun: false }); if (process.env.CI) c.singleRun = true;",
  });
  expect(await reasonFor(source, "(cd old && npm test); (cd browser && npm test)")).toBeNull();
});

test("spells the right command from where the agent stands", async () => {
  expect(await reasonFor(inMemory(REPOSITORY), "npm i", "/repo/web")).toContain("Run `pnpm install` instead");
});

test("leaves commands that were set by hand alone", async () => {
  const files = { ...REPOSITORY, ".stackprint.json": { test_cmd: "cd web && bun test" } };
  expect(await reasonFor(inMemory(files), "cd web && bun test")).toBeNull();
});

test("denies no command that stack-detect prints", async () => {
  const stacks = join(ROOT, "fixtures/stacks");
  const sources = [
    inMemory(REPOSITORY),
    ...readdirSync(stacks).filter((name) => !name.endsWith(".json")).map((name) => join(stacks, name)),
  ];
  for (const source of sources) {
    const report = await stackReport(source);
    const printed = [report, ...report.projects].flatMap((answers) =>
      Object.entries(answers).filter(([key, value]) => key.endsWith("_cmd") && value)
    );
    for (const [, line] of printed) expect(await reasonFor(source, line), line).toBeNull();
  }
});

describe("as a hook", () => {
  const dir = onDisk(REPOSITORY);
  const guard = (args, event) =>
    runScript("command-guard", args, {
      places: { DIR: dir },
      cwd: dir,
      input: typeof event === "string" ? event : JSON.stringify(event),
    });
  const cwd = join(dir, "web");
  const advice = expect.stringContaining("pnpm install");
  const claude = {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: advice },
  };

  // deno-fmt-ignore
  test.each([
    [[], { cwd, tool_name: "Bash", tool_input: { command: "npm install" } }, claude],
    [["--hook", "codex"], { cwd, tool_name: "shell", tool_input: { command: ["bash", "-lc", "npm install"] } }, claude],
    [["--hook", "gemini"], { cwd: dir, tool_name: "run_shell_command", tool_input: { command: "npm install", dir_path: "web" } }, { decision: "deny", reason: advice }],
    [["--hook", "cursor"], { cwd, command: "npm install" }, { permission: "deny", user_message: advice, agent_message: advice }],
  ])("%j answers in the agent's format", (args, event, denial) => {
    const run = guard(args, event);
    expect([run.status, run.stderr]).toEqual([0, ""]);
    expectValid("command-guard", run.json());
    expect(run.json()).toEqual(denial);
  });

  test.each([
    "",
    "{not json",
    "[]",
    '{"tool_input":{"command":7}}',
    JSON.stringify({ cwd, tool_name: "Write", tool_input: { command: "npm install" } }),
    JSON.stringify({ cwd: onDisk(REPOSITORY), tool_name: "Bash", tool_input: { command: "cd web && npm install" } }),
    JSON.stringify({ cwd, tool_name: "Bash", tool_input: { command: "pnpm test:watch", run_in_background: true } }),
  ])(
    "prints nothing and exits 0 on %s",
    (input) => expect(guard([], input)).toMatchObject({ status: 0, stdout: "", stderr: "" }),
  );
});
