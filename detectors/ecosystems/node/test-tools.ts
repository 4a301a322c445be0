// How each test runner, and each tool that fronts one, is called. Lists are space-separated.

export interface TestTool {
  /** The program, and the sub-command if it has one. */
  readonly call: string;
  /** The runner's id. A front end whose runner depends on the project has none. */
  readonly runner?: string;
  /** Other programs with the same command line. */
  readonly aliases?: string;
  /** The dependency that makes a front end the way to run the tests when no script does. */
  readonly dependency?: string;
  /** What follows the program when it is called with no script behind it. */
  readonly direct?: string;
  /** Flags and sub-commands that start watching. */
  readonly watch?: string;
  /** Keys of its configuration that start watching. */
  readonly watchKeys?: string;
  /** Flags that go with watching, and would leave a single run with few tests or none. */
  readonly watchOnly?: string;
  /** Flags and sub-commands that open a window and wait for a person. */
  readonly interactive?: string;
  /** It watches unless it gets one of these: `always`, or only on a `terminal`. */
  readonly watchesUnless?: {
    readonly flags: string;
    readonly where: "always" | "terminal";
    readonly stoppedByCi?: boolean;
  };
  /** Added after a script's own arguments, this stops the watching, explicit or not. */
  readonly stop?: string;
  /** What precedes the one file. Absent when the tool cannot run a single file. */
  readonly oneFile?: string;
  /** How it must be given a path, if not as it is. */
  readonly spellPath?: (path: string) => string;
  /** It comes with the runtime, so only the tests' imports show it. */
  readonly isBuiltIn?: boolean;
  /** Flags that take a value. */
  readonly valued?: string;
  /** Flags that take every word up to the next flag. */
  readonly listValued?: string;
  /** Flags that pick other tests, or whose thresholds one file would miss. A closing `*` matches any ending. */
  readonly suiteOnly?: string;
  /** How a test file for it begins. */
  readonly imports?: RegExp;
}

const JEST = {
  runner: "jest",
  watch: "--watch --watchAll",
  watchKeys: "watch watchAll",
  watchOnly: "-o --onlyChanged",
  oneFile: "--runTestsByPath",
  valued:
    "-c --config --env --rootDir -w --maxWorkers -t --testNamePattern --coverageDirectory --globalSetup --outputFile",
  listValued:
    `--roots --projects --selectProjects --ignoreProjects --setupFiles --setupFilesAfterEnv --moduleDirectories
    --testPathPattern --testPathPatterns --testPathIgnorePatterns --testMatch --testRegex --reporters
    --collectCoverageFrom --transformIgnorePatterns --modulePaths`,
  suiteOnly:
    "--coverage* --collectCoverage* --testPathPattern* -o --onlyChanged --changedSince --shard --findRelatedTests " +
    "-u --updateSnapshot --passWithNoTests --runTestsByPath",
};

const CRA = {
  ...JEST,
  watchesUnless: { flags: "--watchAll=false --no-watchAll --no-watch", where: "always", stoppedByCi: true },
} as const;

const NODE_VALUED =
  "-r --require --import --loader --experimental-loader --env-file --test-reporter --test-reporter-destination " +
  "--test-name-pattern --test-concurrency --test-timeout -C --conditions --tsconfig";

const notAFilter = (path: string): string => path.startsWith("./") ? path : `./${path}`;
const asRegExp = (path: string): string => path.replace(/[[\]()+$^]/g, "\\$&");

/** Front ends come before the runners they hide, and unit-test runners before end-to-end ones. */
// deno-fmt-ignore
export const TEST_TOOLS: readonly TestTool[] = [
  { ...CRA, call: "craco test", dependency: "@craco/craco" },
  { ...CRA, call: "react-app-rewired test", dependency: "react-app-rewired" },
  { ...CRA, call: "react-scripts test", aliases: "rescripts react-scripts-ts razzle", dependency: "react-scripts" },
  { ...JEST, call: "tsdx test", aliases: "dts", dependency: "tsdx" },
  { call: "ng test", dependency: "@angular/cli", watch: "--watch", watchesUnless: { flags: "--watch=false --no-watch", where: "always" },
    stop: "--watch=false", oneFile: "--include", valued: "-c --configuration --browsers --project --karma-config --include", suiteOnly: "--code-coverage --coverage --include" },
  { ...JEST, call: "vue-cli-service test:unit", dependency: "@vue/cli-plugin-unit-jest" },
  { call: "vue-cli-service test:unit", runner: "mocha", dependency: "@vue/cli-plugin-unit-mocha", watch: "--watch -w", oneFile: "", valued: "-r --require" },
  { call: "nx test", watch: "--watch" },
  { call: "vitest", runner: "vitest", direct: "run", watch: "watch dev --watch -w", interactive: "--ui --open",
    watchesUnless: { flags: "run --run --watch=false --no-watch list", where: "terminal", stoppedByCi: true }, stop: "--run", oneFile: "",
    valued: "-c --config -r --root --dir --project --mode --environment --reporter --exclude --workspace --outputFile --pool -t",
    suiteOnly: "--coverage* --changed --shard -u --update --silent --passWithNoTests", imports: /["']vitest["']/ },
  { ...JEST, call: "jest", imports: /["']@jest\/globals["']/ },
  { call: "karma start", runner: "karma", direct: "start", watch: "--auto-watch --no-single-run",
    watchesUnless: { flags: "--single-run --singleRun --single-run=true --singleRun=true", where: "always" }, stop: "--single-run" },
  { call: "mocha", runner: "mocha", aliases: "_mocha ts-mocha electron-mocha", watch: "--watch -w", watchKeys: "watch", stop: "--no-watch", oneFile: "",
    valued: "-r --require -R --reporter -t --timeout -u --ui --config --package --opts --file --spec --ignore --exclude --extension " +
      "-g --grep --loader --import -n --node-option --compilers -p --project --watch-files --watch-extensions -O --reporter-option",
    suiteOnly: "--spec --watch-files --watch-extensions" },
  { call: "ava", runner: "ava", watch: "--watch -w", stop: "--no-watch", oneFile: "", valued: "--config -m --match -T --timeout -c", imports: /["']ava["']/ },
  { call: "jasmine", runner: "jasmine", aliases: "jasmine-ts", oneFile: "" },
  { call: "tap", runner: "tap", watch: "--watch -w", oneFile: "", valued: "-R --reporter --node-arg", suiteOnly: "--100 --cov* --check-coverage" },
  { call: "tape", runner: "tape", oneFile: "", valued: "-r --require" },
  { call: "uvu", runner: "uvu", valued: "-r --require -i --ignore" },
  { call: "node --test", runner: "node-test", isBuiltIn: true, aliases: "tsx", watch: "--watch", oneFile: "", valued: NODE_VALUED,
    suiteOnly: "--experimental-test-coverage --test-coverage*", imports: /["']node:test["']/ },
  { call: "bun test", runner: "bun-test", isBuiltIn: true, spellPath: notAFilter, watch: "--watch", oneFile: "", valued: "--preload --timeout -t --env-file", suiteOnly: "--coverage*", imports: /["']bun:test["']/ },
  { call: "deno test", runner: "deno-test", isBuiltIn: true, watch: "--watch", oneFile: "", valued: "-c --config --import-map --filter", suiteOnly: "--coverage* --doc", imports: /\bDeno\.test\b|@std\/testing/ },
  { call: "cucumber-js", runner: "cucumber", aliases: "cucumber cucumber.js", oneFile: "",
    valued: "-r --require -i --import --require-module -f --format -p --profile -t --tags -c --config --parallel --format-options", suiteOnly: "-t --tags" },
  { call: "playwright test", runner: "playwright", spellPath: asRegExp, interactive: "--ui --debug", oneFile: "",
    valued: "-c --config --project -g --grep --reporter -j --workers --retries", suiteOnly: "-g --grep --shard --project", imports: /["']@playwright\/test["']/ },
  { call: "cypress", runner: "cypress", direct: "run", interactive: "open", oneFile: "--spec",
    valued: "-s --spec -b --browser -c --config -C --config-file -e --env -k --key -r --reporter", suiteOnly: "-s --spec --record --key --parallel", imports: /\bcy\.(?:visit|get|mount|request)\(/ },
  { call: "wdio", runner: "wdio", direct: "run", watch: "--watch", oneFile: "--spec", valued: "--spec --suite", suiteOnly: "--spec --suite", imports: /["']@wdio\/globals["']/ },
];
