// Which runner a PHP project's tests use, and how to call it.
import { type Command, command, pathArg, withArgs } from "../../core/command.ts";
import { type Choice, choose } from "../../core/facts.ts";
import { firstOf, words } from "../../core/lists.ts";
import { dirname, join } from "../../core/paths.ts";
import type { SeenCall } from "../../core/usage.ts";
import { flagName, flagValues, groupArgs } from "../../formats/flags.ts";
import type { Toolchain } from "../ecosystem.ts";
import { packageIn } from "./composer.ts";
import { installed, ownTask, scriptCalls, type Subject } from "./scripts.ts";

interface Runner {
  readonly id: string;
  /** The first is also looked for in the lockfile; the others bring it. */
  readonly packages: string;
  readonly argv: readonly [string, ...string[]];
  /** A file without which it does not run. */
  readonly needs?: string;
}

const PHPUNIT: Runner = {
  id: "phpunit",
  packages: "phpunit/phpunit orchestra/testbench brianium/paratest yoast/phpunit-polyfills symfony/test-pack",
  argv: ["phpunit"],
};

/** Pest and Codeception bring PHPUnit with them, so they come before it. */
// deno-fmt-ignore
const RUNNERS: readonly Runner[] = [
  { id: "pest", packages: "pestphp/pest pestphp/pest-plugin-laravel", argv: ["pest"] },
  { id: "codeception", packages: "codeception/codeception", argv: ["codecept", "run"], needs: "codeception*.yml" },
  PHPUNIT,
  { id: "phpunit", packages: "symfony/phpunit-bridge", argv: ["simple-phpunit"] },
  { id: "phpspec", packages: "phpspec/phpspec", argv: ["phpspec", "run"] },
  { id: "nette-tester", packages: "nette/tester", argv: ["tester"] },
  { id: "behat", packages: "behat/behat", argv: ["behat"] },
];

const TEST_TASKS = words("test tests phpunit pest test:unit unit");
const CONFIGS = words("phpunit.xml phpunit.xml.dist phpunit.dist.xml");
const SETUP_FLAGS = words("-c --configuration --bootstrap");
/** These fail unless a coverage driver is installed. */
const NEEDS_COVERAGE = /^--(?:coverage$|min=|exactly=)/;

function startsRunner({ argv: [wanted] }: Runner, { program, args }: SeenCall): boolean {
  if (program === "artisan" || program === "testbench") return /^(?:package:)?test$/.test(args[0]);
  return program === wanted || (wanted.endsWith("phpunit") && /^(?:(?:simple-)?phpunit|paratest)$/.test(program));
}

function chooseRunner({ context: { repo }, doc, project }: Subject): Choice<Runner> | null {
  const declared = firstOf(RUNNERS, (row) => {
    const evidence = row.needs && !repo.find(project.path, [row.needs])
      ? null
      : packageIn(repo, doc, ...words(row.packages));
    return evidence && choose(row, "the project installs it", evidence);
  });
  const file = project.unit.workspace ? null : repo.find(project.path, CONFIGS);
  // A shared development package often brings PHPUnit, and libraries have no lockfile to show it.
  return declared ?? (file ? choose(PHPUNIT, "the project configures it", { file }) : null);
}

/** Frameworks have their own way to start the runner. A project that does not install it relies on the PATH. */
function launcher(subject: Subject, runner: Runner, seen: SeenCall | undefined): Command {
  const { context: { repo }, doc, project: { path } } = subject;
  const isPhpunit = runner.id === "phpunit";
  const hasArtisanTest = repo.find(path, ["artisan"]) && doc.has("require", "laravel/framework") &&
    packageIn(repo, doc, "nunomaduro/collision") &&
    !/^\D*[1-3]\./.test(doc.string("require-dev", "nunomaduro/collision") ?? "");
  if (hasArtisanTest && (isPhpunit || runner.id === "pest")) return command(path, ["php", "artisan", "test"]);
  if (isPhpunit && repo.find(path, ["bin/phpunit"])) return command(path, ["php", "bin/phpunit"]);
  const isGlobal = isPhpunit && runner.argv[0] === "phpunit" && !packageIn(repo, doc, ...words(runner.packages)) &&
    (doc.entries("require-dev").length === 0 || (seen?.argv[0] === "phpunit" && seen.evidence.file !== doc.file));
  return isGlobal ? command(path, ["phpunit"]) : installed(subject, ...runner.argv);
}

export function chooseTesting(subject: Subject): Toolchain {
  const { context: { repo, usage }, project: { path } } = subject;
  const choice = chooseRunner(subject);
  if (!choice) return {};
  const runner = choice.value;
  const starts = (call: SeenCall): boolean => startsRunner(runner, call) && call.cwd === path;
  const scripted = TEST_TASKS.flatMap((name) => scriptCalls(subject, name)).find(starts);
  const seen = scripted ?? usage.ciCalls().find(starts);
  const readsXml = runner.id === "phpunit" || runner.id === "pest";
  const seenSetup = groupArgs(readsXml ? seen?.args ?? [] : [], (flag) => SETUP_FLAGS.includes(flag))
    .filter((group) => SETUP_FLAGS.includes(flagName(group[0])) && !group.some((word) => seen?.dynamic.includes(word)))
    .flat();
  const config = readsXml ? repo.find(path, [...CONFIGS, ...CONFIGS.map((name) => `tests/${name}`)]) : null;
  const [named] = flagValues(seenSetup, "-c", "--configuration");
  // CI often has a configuration of its own, with its own services.
  const setup = scripted || !config ? seenSetup : [];
  const found = config && dirname(config) !== path && setup.length === 0 ? ["-c", pathArg(path, config)] : [];
  const env = Object.fromEntries(
    Object.entries(scripted?.env ?? {}).filter(([name, value]) =>
      name !== "XDEBUG_MODE" && !scripted?.dynamic.includes(value)
    ),
  );
  const one = withArgs(launcher(subject, runner, seen), ...setup, ...found).map((step) => ({ ...step, env }));
  const needsFolder = runner.id === "nette-tester" || (runner.id === "phpunit" && !config && !named);
  const folder = needsFolder ? ["tests", "test", "Tests"].filter((name) => repo.hasFolder(join(path, name))) : [];
  const direct = (steps: Command) => choose(steps, "the runner, called directly", choice.evidence);
  const task = ownTask(
    subject,
    TEST_TASKS,
    (call) => starts(call) && !call.args.some((word) => NEEDS_COVERAGE.test(word)),
  );
  return {
    runner: { ...choice, value: runner.id },
    test: task ?? (needsFolder && folder.length === 0 ? null : direct(withArgs(one, ...folder.slice(0, 1)))),
    testOne: direct(one),
    configFiles: config ? [config] : [],
    cautions: runner.id === "pest"
      ? [{ avoid: installed(subject, "phpunit")[0].argv[0], reason: "Pest's tests run only through Pest" }]
      : [],
  };
}

/** Behat's features may stand beside any other runner's tests. */
export function commandForFile(subject: Subject, file: string): Command | null {
  const { context: { repo }, doc, project: { path } } = subject;
  const behat = file.endsWith(".feature") && packageIn(repo, doc, "behat/behat") ? installed(subject, "behat") : null;
  const prefix = /\.phpt?$/.test(file) ? chooseTesting(subject).testOne?.value : behat;
  return prefix ? withArgs(prefix, pathArg(path, file)) : null;
}
