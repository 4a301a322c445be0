import { command } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { firstOf, words } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { SeenCall } from "../../core/usage.ts";
import { hasFlag } from "../../formats/flags.ts";
import type { Toolchain, ToolCommand } from "../ecosystem.ts";
import { packageIn } from "./composer.ts";
import { installed, ownTask, type Subject } from "./scripts.ts";
import { chooseTesting } from "./testing.ts";

interface Checker {
  readonly name: string;
  readonly packages: string;
  readonly argv: readonly [string, ...string[]];
  /** Without one of these files, it does not know what to check. */
  readonly configs?: string;
  /** Without one of these arguments, it rewrites files. */
  readonly checkOnly?: string;
}

// deno-fmt-ignore
const LINTERS: readonly Checker[] = [
  { name: "Pint", packages: "laravel/pint", argv: ["pint", "--test"], checkOnly: "--test" },
  { name: "PHP CS Fixer", packages: "friendsofphp/php-cs-fixer php-cs-fixer/shim", argv: ["php-cs-fixer", "fix", "--dry-run", "--diff"], configs: ".php-cs-fixer*.php .php_cs*", checkOnly: "--dry-run check" },
  { name: "PHP_CodeSniffer", packages: "squizlabs/php_codesniffer doctrine/coding-standard slevomat/coding-standard wp-coding-standards/wpcs", argv: ["phpcs"], configs: "phpcs.xml* .phpcs.xml*" },
  { name: "ECS", packages: "symplify/easy-coding-standard", argv: ["ecs", "check"], configs: "ecs.php" },
];

// deno-fmt-ignore
const ANALYSERS: readonly Checker[] = [
  { name: "PHPStan", packages: "phpstan/phpstan larastan/larastan nunomaduro/larastan phpstan/phpstan-symfony phpstan/phpstan-phpunit", argv: ["phpstan", "analyse"], configs: "phpstan.neon* phpstan.dist.neon" },
  { name: "Psalm", packages: "vimeo/psalm", argv: ["psalm"], configs: "psalm.xml*" },
];

function checkCommand(subject: Subject, checkers: readonly Checker[], tasks: string): ToolCommand | null {
  const { context: { repo }, doc, project: { path } } = subject;
  const checks = ({ program, args }: SeenCall): boolean =>
    checkers.some(({ argv, checkOnly }) => argv[0] === program && (!checkOnly || hasFlag(args, ...words(checkOnly))));
  return ownTask(subject, words(tasks), checks) ?? firstOf(checkers, ({ name, packages, argv, configs }) => {
    const evidence = configs && !repo.find(path, words(configs)) ? null : packageIn(repo, doc, ...words(packages));
    return evidence && { ...choose(installed(subject, ...argv), "the project installs it", evidence), tool: name };
  });
}

function devCommand(subject: Subject): ToolCommand | null {
  const { context: { repo }, doc, project: { path } } = subject;
  const serves = ({ argv }: SeenCall): boolean => /artisan (?:serve|dev)|^php .*-S |server:start/.test(argv.join(" "));
  const task = ownTask(subject, words("dev serve start"), serves, { staysRunning: true });
  if (task) return task;
  const [artisan, index] = [child(path, "artisan"), child(path, "public/index.php")];
  if (repo.has(artisan) && doc.has("require", "laravel/framework")) {
    const steps = command(path, ["php", "artisan", "serve"]);
    return { ...choose(steps, "Laravel's own server", { file: artisan }), tool: "Laravel" };
  }
  const steps = command(path, ["php", "-S", "localhost:8000", "-t", "public"]);
  return repo.has(index) ? { ...choose(steps, "PHP's own server", { file: index }), tool: "PHP" } : null;
}

export function chooseToolchain(subject: Subject): Toolchain {
  const { doc, project: { path, unit } } = subject;
  const testing = chooseTesting(subject);
  // A member with no runner of its own is installed, and tested, by its workspace.
  const folder = testing.runner ? path : unit.workspace ?? path;
  return {
    manager: choose("composer", "the project has a composer.json", { file: doc.file }),
    managerIsCertain: true,
    install: choose(command(folder, ["composer", "install"]), "the manager's standard command", { file: doc.file }),
    ...testing,
    build: ownTask(subject, ["build", "compile"], () => true),
    dev: devCommand(subject),
    lint: checkCommand(subject, LINTERS, "lint test:lint cs cs-check cs:check check-style phpcs sniff") ??
      ownTask(subject, ["lint"], ({ program }) => ANALYSERS.some(({ argv }) => argv[0] === program)),
    typecheck: checkCommand(subject, ANALYSERS, "analyse analyze phpstan stan psalm types test:types static-analysis"),
  };
}
