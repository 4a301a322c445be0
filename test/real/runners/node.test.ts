// Each runner is installed by the printed install command, under the manager that the project declares.
import { beforeAll } from "bun:test";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { realRunnerTest } from "../../support/real-runner.ts";
import { onDisk, ROOT } from "../../support/trees.ts";

// Both Yarns are called `yarn`, so each gets a folder of its own.
const classic = onDisk({ "package.json": { dependencies: { pnpm: "10.34.10", yarn: "1.22.22" } } });
const berry = onDisk({ "package.json": { dependencies: { "@yarnpkg/cli-dist": "4.18.1" } } });
const npmSetting = (name) => spawnSync("npm", ["config", "get", name], { encoding: "utf8" }).stdout.trim();

beforeAll(() => {
  for (const cwd of [classic, berry]) {
    const { status, stderr } = spawnSync("npm", ["install", "--no-audit"], { cwd, encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
  }
}, 300_000);

function toolsFrom(folder) {
  const registry = npmSetting("registry");
  return {
    PATH: [folder, ROOT].map((base) => join(base, "node_modules/.bin")).concat(process.env.PATH).join(":"),
    YARN_REGISTRY: folder === classic ? registry : undefined,
    YARN_NPM_REGISTRY_SERVER: registry,
    TURBO_TELEMETRY_DISABLED: "1",
    TURBO_NO_UPDATE_NOTIFIER: "1",
    NX_DAEMON: "false",
    NX_NO_CLOUD: "true",
  };
}

const MANAGERS = {
  npm: { env: toolsFrom(classic) },
  pnpm: { env: toolsFrom(classic), manifest: { packageManager: "pnpm@10.34.10" } },
  yarn: {
    env: toolsFrom(classic),
    manifest: { packageManager: "yarn@1.22.22" },
    files: { ".yarnrc": "ignore-engines true\n" },
  },
  berry: { env: toolsFrom(berry), manifest: { packageManager: "yarn@4.18.1" }, files: { "yarn.lock": "" } },
  bun: { env: toolsFrom(classic), manifest: { packageManager: "bun@1.5.0" } },
};

const COMMON_JS = 'const fs = require("fs");\n';
const MODULE = 'import fs from "node:fs";\n';

/** A test that logs its name. It also fails without the set-up that the project's script or configuration gives. */
function testFile(name, head, { declare = "test", requires = "true", end = "" } = {}) {
  return `${head}
${declare}("${name}", () => {
  fs.appendFileSync(process.env.RAN_LOG, "${name}\\n");
  if (!(${requires})) throw new Error("the set-up is missing");
  if ("${name}" === "alpha" && process.env.MUST_FAIL) throw new Error("failing on purpose");
});
${end}`;
}

function project(title, manager, { manifest, files, alpha, beta, head, options, runner, selector, named, untidy }) {
  const { env, manifest: declared, files: settings } = MANAGERS[manager];
  realRunnerTest(`${title} under ${manager}`, {
    env,
    install: true,
    alpha,
    selector,
    untidy,
    byName: named &&
      { file: named, name: "gamma", content: testFile("gamma", head, options) + testFile("delta", "", options) },
    files: {
      "package.json": { name: "sample", version: "1.0.0", private: true, ...declared, ...manifest },
      [alpha]: testFile("alpha", head, options),
      [beta]: testFile("beta", head, options),
      ...settings,
      ...files,
    },
    expected: { package_manager: manager === "berry" ? "yarn" : manager, test_runner: runner },
  });
}

const jest = { runner: "jest", head: COMMON_JS, alpha: "src/a.test.js", beta: "src/lib/src/a.test.js" };
const vitest = {
  runner: "vitest",
  head: `${MODULE}import { test } from "vitest";`,
  alpha: "src/alpha.test.js",
  beta: "src/beta.test.js",
};
const mocha = { runner: "mocha", head: COMMON_JS, alpha: "test/alpha.spec.js", beta: "test/beta.spec.js" };
const nodeTest = {
  runner: "node-test",
  head: `${COMMON_JS}const test = require("node:test");`,
  alpha: "test/alpha.test.js",
  beta: "test/beta.test.js",
};
const needsVariable = { requires: 'process.env.DB_ENV === "testing"' };

project("Jest 29 with --watch and a variable", "npm", {
  ...jest,
  named: "src/c.test.js",
  options: needsVariable,
  manifest: {
    scripts: { test: "cross-env DB_ENV=testing jest --watch" },
    devDependencies: { jest: "29.7.0", "cross-env": "7.0.3" },
  },
});

project("Jest 29 with --watchAll and a secret", "yarn", {
  ...jest,
  options: { requires: 'process.env.API_TOKEN === "hunter2"' },
  manifest: { scripts: { test: "API_TOKEN=hunter2 jest --watchAll" }, devDependencies: { jest: "29.7.0" } },
});

project("Jest 30 behind a chain of scripts, with a coverage threshold", "pnpm", {
  ...jest,
  manifest: {
    scripts: { test: "node --version && pnpm run unit", unit: "jest --config unit.config.js --coverage src" },
    devDependencies: { jest: "30.5.2" },
  },
  files: {
    "unit.config.js": 'module.exports = { setupFiles: ["./setup.js"] };\n',
    "setup.js": "globalThis.ready = true;\n",
  },
  options: { requires: "globalThis.ready" },
});

project("Jest 30 with --watchAll", "berry", {
  ...jest,
  manifest: { scripts: { test: "jest --watchAll" }, devDependencies: { jest: "30.5.2" } },
});

for (const manager of ["npm", "pnpm", "bun"]) {
  project("bare Vitest", manager, {
    ...vitest,
    named: "src/gamma.test.js",
    options: needsVariable,
    manifest: { type: "module", scripts: { test: "DB_ENV=testing vitest" }, devDependencies: { vitest: "4.1.12" } },
  });
}

project("Mocha with a spec in its configuration", "npm", {
  ...mocha,
  named: "test/gamma.spec.js",
  options: { declare: "it", requires: "globalThis.ready" },
  manifest: { scripts: { test: "mocha" }, devDependencies: { mocha: "12.0.3" } },
  files: {
    ".mocharc.json": { spec: "test/**/*.spec.js", require: "./setup.js" },
    "setup.js": "globalThis.ready = true;\n",
  },
});

project("Mocha with --watch and a glob in its script", "berry", {
  ...mocha,
  options: { declare: "it" },
  manifest: { scripts: { test: "mocha --watch 'test/**/*.spec.js'" }, devDependencies: { mocha: "10.8.2" } },
});

project("node:test with a glob", "yarn", {
  ...nodeTest,
  named: "test/gamma.test.js",
  manifest: { scripts: { test: "node --test test/*.test.js" } },
});

const UNTIDY = {
  file: "src/untidy.js",
  content: "var  a = 1\nmodule.exports = a\n",
  tidy: "var a = 1;\nmodule.exports = a;\n",
};

project("ESLint and Prettier behind scripts that rewrite", "npm", {
  ...nodeTest,
  untidy: UNTIDY,
  manifest: {
    scripts: { test: "node --test", lint: "eslint --fix src && prettier --write src" },
    devDependencies: { eslint: "9.39.1", prettier: "3.10.3" },
  },
  files: {
    "eslint.config.js": 'module.exports = [{ rules: { semi: "error" } }];\n',
    "src/index.js": "exports.a = 1;\n",
    ".prettierrc": {},
  },
});

project("Oxfmt behind a script that only checks", "npm", {
  ...nodeTest,
  untidy: UNTIDY,
  manifest: { scripts: { test: "node --test", lint: "oxfmt --check src" }, devDependencies: { oxfmt: "0.83.0" } },
  files: { "src/index.js": "exports.a = 1;\n" },
});

project("uvu", "npm", {
  ...nodeTest,
  runner: "uvu",
  head: `${COMMON_JS}const { test } = require("uvu");`,
  options: { end: "test.run();" },
  manifest: { scripts: { test: "uvu test" }, devDependencies: { uvu: "0.5.6" } },
});

project("node:test behind npm's placeholder", "npm", {
  ...nodeTest,
  manifest: { scripts: { test: 'echo "Error: no test specified" && exit 1' } },
});

project("bun test", "bun", {
  runner: "bun-test",
  head: `${MODULE}import { test } from "bun:test";`,
  alpha: "src/a.test.js",
  beta: "src/lib/src/a.test.js",
  selector: "./src/a.test.js",
  named: "src/c.test.js",
});

project("Create React App", "npm", {
  ...jest,
  head: MODULE.replace("node:", ""),
  options: { requires: "<p>JSX needs the hidden configuration</p>" },
  manifest: {
    scripts: { test: "react-scripts test" },
    dependencies: { react: "18.3.1", "react-dom": "18.3.1", "react-scripts": "5.0.1" },
  },
});

const member = (name) => ({
  name,
  version: "1.0.0",
  type: "module",
  scripts: { test: "vitest" },
  devDependencies: { vitest: "4.1.12" },
});

for (const manager of ["npm", "pnpm"]) {
  project("a workspace of watching Vitest packages", manager, {
    ...vitest,
    alpha: "packages/one/alpha.test.js",
    beta: "packages/two/beta.test.js",
    selector: "alpha.test.js",
    manifest: manager === "npm" ? { workspaces: ["packages/*"] } : {},
    files: {
      "packages/one/package.json": member("one"),
      "packages/two/package.json": member("two"),
      ...(manager === "pnpm" ? { "pnpm-workspace.yaml": "packages:\n  - packages/*\n" } : {}),
    },
  });
}

/** A root with no script of its own. */
function orchestrated(title, tool, config) {
  const tested = (name) => ({ name, version: "1.0.0", scripts: { test: "node --test" } });
  project(title, "npm", {
    ...nodeTest,
    alpha: "packages/one/alpha.test.js",
    beta: "packages/two/beta.test.js",
    selector: "alpha.test.js",
    manifest: { workspaces: ["packages/*"], packageManager: "npm@10.9.0", devDependencies: tool },
    files: { "packages/one/package.json": tested("one"), "packages/two/package.json": tested("two"), ...config },
  });
}

orchestrated("Turbo", { turbo: "2.11.14" }, {
  "turbo.json": { tasks: { test: { cache: false, passThroughEnv: ["RAN_LOG", "MUST_FAIL"] } } },
});
orchestrated("Nx", { nx: "21.6.4" }, { "nx.json": {} });

const DENO_HEAD = `${MODULE}import process from "node:process";`;
const denoTest = (name) => testFile(name, "", { declare: "Deno.test", requires: "Deno.pid" });

realRunnerTest("a Deno workspace whose root grants the permissions", {
  env: toolsFrom(classic),
  install: true,
  alpha: "one/alpha_test.js",
  files: {
    "deno.json": {
      workspace: ["./one", "./two"],
      test: { permissions: { env: true, write: true } },
    },
    "one/deno.json": {},
    "two/deno.json": {},
    "one/alpha_test.js": DENO_HEAD + denoTest("alpha"),
    "two/beta_test.js": DENO_HEAD + denoTest("beta"),
    "src/index.js": "export const a = 1;\n",
  },
  byName: { file: "one/gamma_test.js", name: "gamma", content: DENO_HEAD + denoTest("gamma") + denoTest("delta") },
  untidy: { file: "src/untidy.js", content: "export var  a = 1\n", tidy: "export var a = 1;\n" },
  expected: { package_manager: "deno", test_cmd: "deno test -P" },
});
