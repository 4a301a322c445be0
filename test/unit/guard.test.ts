import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../detectors/core/limits.ts";
import { toolCallsIn } from "../../detectors/guard/line.ts";
import { stackReport } from "../../detectors/stack/report.ts";
import { guardOf, reasonFor } from "../support/guard.ts";
import { inMemory, ROOT } from "../support/trees.ts";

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

test.each([
  ["cd web && npm install", "`cd web && pnpm install`"],
  ["cd web/src; FOO=1 yarn", "`cd web && pnpm install`"],
  ["npm --prefix web i lodash", "`cd web && pnpm add lodash`"],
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

const WEB = {
  "package.json": {
    name: "root",
    packageManager: "pnpm@10.0.0",
    scripts: { test: "vitest run", "test:watch": "vitest --watch" },
    devDependencies: { vitest: "3" },
  },
  "pnpm-lock.yaml": "",
  "src/a.test.ts": "",
  "src/cart.test.ts": "",
};
const WORKSPACE = {
  ...WEB,
  "pnpm-workspace.yaml": "packages: [packages/*]\n",
  "packages/ui/package.json": { name: "@x/ui" },
};
const JEST = {
  "package.json": { scripts: { test: "jest --watch-all" }, devDependencies: { jest: "29" } },
  "package-lock.json": "{}",
  "a.test.js": "",
};
const UV = { "pyproject.toml": '[project]\nname = "api"\n', "uv.lock": "version = 1\n", "main.py": "" };
const POETRY = { "pyproject.toml": '[tool.poetry]\nname = "api"\n', "poetry.lock": "", "main.py": "" };

test("the examples in the manual are what it says", async () => {
  const page = readFileSync(join(ROOT, "docs/command-guard.md"), "utf8");
  const rows = [...page.matchAll(/^\| `(.+?)` +\|.*\| (`.+`) +\|$/gm)];
  expect(rows).toHaveLength(4);
  for (const [, line, instead] of rows) {
    expect(await reasonFor(inMemory(WEB), line)).toEndWith(`Run ${instead} instead.`);
  }
  expect(page).toContain(await reasonFor(inMemory(WEB), "npm install zod"));
  expect(page).toContain(`${LIMITS.guardedLine.toLocaleString("en")} characters`);
});

describe("a denial keeps the intent", () => {
  test.each([
    ["npm install zod", "pnpm add zod", WEB],
    ["npm i -DE zod@3 @types/node", "pnpm add -D -E zod@3 @types/node", WEB],
    ["yarn add --dev 'zod@^3.1'", "pnpm add -D 'zod@^3.1'", WEB],
    ["npm i --legacy-peer-deps zod", "pnpm add zod", WEB],
    ["npm uninstall zod", "pnpm remove zod", WEB],
    ["npm install zod", "pnpm add -w zod", WORKSPACE],
    ["npm install zod -w @x/ui", "cd packages/ui && pnpm add zod", WORKSPACE],
    ["pnpm add -D zod", "npm install -D zod", JEST],
    ["pip install httpx", "uv add httpx", UV],
    ["python3 -m pip install -U 'httpx>=0.27'", "uv add 'httpx>=0.27'", UV],
    ["poetry add -G docs mkdocs", "uv add --group docs mkdocs", UV],
    ["uv add --dev ruff", "poetry add --group=dev ruff", POETRY],
    ["npx jest src/a.test.ts", "pnpm exec vitest run src/a.test.ts", WEB],
    ["npx jest cart -t adds", "pnpm exec vitest run -t adds src/cart.test.ts", WEB],
    ["pnpm run test:watch src/a.test.ts", "pnpm exec vitest run src/a.test.ts", WEB],
  ])("%s becomes %s", async (line, instead, files) => {
    expect(await reasonFor(inMemory(files), line)).toEndWith(`Run \`${instead}\` instead.`);
  });

  test.each(["npm i zod -w nowhere", "npm i zod --before 2020", "npm i ./a.tgz"])(
    "or names the verb: %s",
    async (line) => {
      expect(await reasonFor(inMemory(WORKSPACE), line)).toEndWith("To add a package, use `pnpm add`.");
    },
  );
});

test.each([
  "bash -lc 'npm install'",
  "timeout 300 npm install",
  "timeout -s KILL 5m sh -c 'cd src && npm ci'",
  "git status && ls && node --version && npm install",
  "npm install > install.log 2>&1",
  "echo installing 2>&1 >/dev/null; npm install | tail -5",
  "npm ci || npm install",
  "pnpm install && pnpm run test --watch",
  "timeout 60 npx jest",
])("under pnpm and Vitest, denies %s", async (line) => {
  expect(await reasonFor(inMemory(WEB), line)).toContain("pnpm");
});

test.each([
  ...[
    "git reset --hard && npm install",
    "gh pr checkout 12 && npm install",
    "git -C . checkout old && npm install",
    "npx rimraf pnpm-lock.yaml && npm install",
    "corepack use npm@10 && npm install",
    "echo '{}' > package.json && npm install",
    "> pnpm-lock.yaml; npm install",
    "(echo '{}') >> package.json; npm install",
    "bash -c 'echo {} > package.json' && npm install",
    "bash -c 'git pull' && npm install",
    "echo $(rm pnpm-lock.yaml) && npm install",
    "./switch.sh; npm install",
    "pnpm install || (rm -rf node_modules && npm install)",
    "cd nowhere || npm install",
    "ls package-lock.json && npm ci || pnpm install",
    "env --chdir=/tmp npm install",
    "env -C /tmp npm install",
    "npm install --prefix ~/tools zod",
    "docker compose run web npm install",
    "bash -c 'CI=1 pnpm test' _ npm install",
    "bash -c 'pnpm test:watch' &",
  ].map((line) => [line, WEB]),
  ["uvx migrate-to-uv && uv sync", POETRY],
  ["npm test -- --watch-all=false", JEST],
  ...[
    "pip install uv",
    "pip install --upgrade pip",
    "pip install --user httpie",
    "pip install -r docs/requirements.txt",
    "pip install -e .",
    "/tmp/venv/bin/pip install httpie",
    "uv pip install httpie",
    "uv run pip install httpie",
  ].map((line) => [line, UV]),
  ["pip install pre-commit", { ...UV, "CONTRIBUTING.md": "```sh\npip install pre-commit\n```\n" }],
  ["pip install httpx", { "requirements.txt": "flask\n", "app.py": "" }],
])("is silent about %s", async (line, files) => expect(await reasonFor(inMemory(files), line)).toBeNull());

test("where the agent hides the folder, denies only what is wrong in every project", async () => {
  const mixed = inMemory({
    ...WEB,
    "tool/package.json": JEST["package.json"],
    "tool/package-lock.json": "{}",
    "tool/a.test.js": "",
  });
  expect(await reasonFor(mixed, "npm install")).toContain("pnpm install");
  expect(await reasonFor(mixed, "npm install", { isUnsure: true })).toBeNull();
  expect(await reasonFor(mixed, "yarn install", { isUnsure: true })).toContain("pnpm install");
  expect(await reasonFor(inMemory(WORKSPACE), "npm install", { isUnsure: true })).toContain("pnpm install");
});

test("everyday commands need no knowledge of any tool, and a line past the limit is not read", () => {
  expect(toolCallsIn("git status && ls -la | head; sed -n 1p a; npm i")).toEqual([]);
  expect(toolCallsIn(`${"A=$B ".repeat(LIMITS.guardedLine / 5)} npm install`)).toEqual([]);
});

test("is silent where configuration may stop the watching", async () => {
  const source = inMemory({
    ...REPOSITORY,
    "old/.env.test": "CI=true\n",
    "browser/karma.conf.js": "c.set({ singleRun: false }); if (process.env.CI) c.singleRun = true;",
  });
  expect(await reasonFor(source, "(cd old && npm test); (cd browser && npm test)")).toBeNull();
});

test("spells the right command from where the agent stands", async () => {
  expect(await reasonFor(inMemory(REPOSITORY), "npm i", { start: "/repo/web" })).toContain(
    "Run `pnpm install` instead",
  );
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
    const guard = await guardOf(source);
    for (const [, line] of printed) expect(await guard(line), line).toBeNull();
  }
});
