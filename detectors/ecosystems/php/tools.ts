import type { Job, Selector, Tool } from "../../commands/tool.ts";
import { escapeBetweenSlashes } from "../../formats/regexp.ts";
import { atLine, NO_FLAGS } from "../row-parts.ts";

const SOURCES: Selector = { endings: [".php"], takesFolders: true };
const byFilter: Selector["name"] = (name, paths) => ["--filter", escapeBetweenSlashes(name), ...paths];

/** How CI wants its log to look. */
const DISPLAY = ["--ansi", "--no-ansi", "--no-interaction", "--no-progress", "--no-progress-bar"];
/** Front ends that start Pest where the project has it, and PHPUnit otherwise. */
const FRONT_ENDS = [["artisan", "test"], ["testbench", "package:test"]];
const SETUP_FLAGS = ["-d", "-c", "--configuration", "--bootstrap"];
// deno-fmt-ignore
const XUNIT: Omit<Job, "call"> = {
  except: ["--migrate-configuration", "--generate-configuration", "--list-*", "--type-coverage"],
  flags: { valued: [...SETUP_FLAGS, "--testsuite", "--group", "--exclude-group", "--filter"], keep: SETUP_FLAGS, special: ["--filter", "--mutate", "--update-snapshots"] },
  select: { endings: [".php", ".phpt"], takesFolders: true, takesOnlyOne: true, name: byFilter },
};

// deno-fmt-ignore
const PINT = {
  call: ["pint"], select: SOURCES,
  flags: { valued: ["--config", "--preset", "--format"], switches: ["--test", "--dirty", "--parallel", "-v"], suiteOnly: ["--dirty", "--diff", "--format", "--cache-file"] },
};
// deno-fmt-ignore
const CS_FIXER = {
  call: ["php-cs-fixer", "fix"], unasked: "if-configured", variables: ["PHP_CS_FIXER_IGNORE_ENV"],
  flags: { valued: ["--config", "--format", "--rules"], switches: ["--dry-run", "--diff", "--ansi", "--verbose", "-v*"], suiteOnly: [...DISPLAY, "--format", "--cache-file", "--path-mode", "--show-progress"] },
  // Paths would otherwise replace the configuration's finder, and with it what that leaves out.
  select: { ...SOURCES, files: (paths: readonly string[]) => ["--path-mode=intersection", ...paths] },
} as const;
// deno-fmt-ignore
const SNIFFER = {
  unasked: "if-configured", select: SOURCES,
  flags: { valued: ["-d"], listValued: ["--runtime-set"], switches: ["-*"], suiteOnly: ["--report*", "-q", "--no-colors", "--cache"] },
} as const;
const ECS = {
  call: ["ecs", "check"],
  alsoCalled: [["ecs"]],
  unasked: "if-configured",
  flags: { switches: ["--fix", "--ansi"], suiteOnly: [...DISPLAY, "--output-format"] },
  select: SOURCES,
} as const;

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "composer", name: "Composer", category: "package-manager", programs: ["composer", "artisan"], jobs: { install: { call: ["composer", "install"] } } },
  { id: "pest", name: "Pest", category: "test-runner", packages: { php: ["pestphp/pest"] }, programs: ["pest"], supersedes: ["phpunit"], jobs: {
    test: { call: ["pest"], alsoCalled: FRONT_ENDS, ...XUNIT },
  } },
  { id: "codeception", name: "Codeception", category: "test-runner", packages: { php: ["codeception/codeception"] }, files: ["codeception.yml", "codeception.dist.yml"], programs: ["codecept"], supersedes: ["phpunit"], jobs: { test: {
    call: ["codecept", "run"], unasked: "if-configured", flags: { valued: ["-c", "--config"], keep: ["-c", "--config"] },
    select: { endings: [".php"], takesOnlyOne: true, name: (name, [path = ""]) => [`${path}:${name}`] },
  } } },
  { id: "phpunit", name: "PHPUnit", category: "test-runner", packages: { php: ["phpunit/phpunit", "symfony/phpunit-bridge"] }, files: ["phpunit.xml*", "phpunit.dist.xml"], programs: ["phpunit", "simple-phpunit", "paratest"], jobs: {
    test: { call: ["phpunit"], alsoCalled: [["simple-phpunit"], ["paratest"], ...FRONT_ENDS], ...XUNIT },
  } },
  { id: "phpspec", name: "phpspec", category: "test-runner", packages: { php: ["phpspec/phpspec"] }, programs: ["phpspec"], jobs: {
    test: { call: ["phpspec", "run"], flags: { keep: ["-c", "--config"] }, select: { endings: ["Spec.php"], takesOnlyOne: true, line: atLine } },
  } },
  { id: "nette-tester", name: "Nette Tester", category: "test-runner", packages: { php: ["nette/tester"] }, programs: ["tester"], isOnlyAtHome: true, jobs: {
    test: { call: ["tester"], flags: { valued: ["-c"], switches: ["-C", "-s"], keep: ["-C", "-c"] }, select: { endings: [".php", ".phpt"], takesFolders: true } },
  } },
  { id: "behat", name: "Behat", category: "test-runner", packages: { php: ["behat/behat"] }, programs: ["behat"], jobs: { e2e: {
    call: ["behat"], flags: { keep: ["-c", "--config"] },
    select: { endings: [".feature"], takesOnlyOne: true, name: (name, paths) => ["--name", name, ...paths], line: atLine },
  } } },
  { id: "dusk", name: "Laravel Dusk", category: "test-runner", packages: { php: ["laravel/dusk"] }, endToEnd: true, jobs: {
    e2e: { call: ["artisan", "dusk"], flags: NO_FLAGS, select: { endings: [".php"], takesOnlyOne: true, name: byFilter } },
  } },
  { id: "phpstan", name: "PHPStan", category: "type-checker", packages: { php: ["phpstan/phpstan*", "larastan/larastan", "nunomaduro/larastan"] }, files: ["phpstan.neon*", "phpstan.dist.neon"], programs: ["phpstan"], jobs: { typecheck: {
    call: ["phpstan", "analyse"], alsoCalled: [["phpstan", "analyze"], ["phpstan"]], unasked: "if-configured", select: SOURCES,
    except: ["--generate-baseline", "-b", "clear-result-cache", "diagnose", "dump-parameters", "--pro", "--fix", "--watch"],
    flags: { valued: ["-c", "--configuration", "-l", "--level", "--memory-limit", "--error-format"], switches: ["--ansi", "-v*"], suiteOnly: [...DISPLAY, "--error-format"] },
  } } },
  { id: "psalm", name: "Psalm", category: "type-checker", packages: { php: ["vimeo/psalm", "psalm/phar"] }, files: ["psalm.xml*"], programs: ["psalm"], jobs: { typecheck: {
    call: ["psalm"], unasked: "if-configured", except: ["--alter", "--set-baseline", "--update-baseline", "--clear-cache"], select: SOURCES,
    flags: { valued: ["-c"], switches: ["--*"], suiteOnly: ["--output-format", "--shepherd", "--report", "--stats", ...DISPLAY], special: ["--taint-analysis"] },
  } } },
  { id: "pint", name: "Pint", category: "formatter", packages: { php: ["laravel/pint"] }, files: ["pint.json"], programs: ["pint"], group: "formatter", jobs: {
    lint: { ...PINT, needs: ["--test", "--bail"], unless: ["--repair"] },
    format: { ...PINT, unless: ["--test", "--bail"] },
  } },
  { id: "php-cs-fixer", name: "PHP CS Fixer", category: "formatter", packages: { php: ["friendsofphp/php-cs-fixer", "php-cs-fixer/shim"] }, files: [".php-cs-fixer*", ".php_cs*"], programs: ["php-cs-fixer"], group: "formatter", jobs: {
    lint: { ...CS_FIXER, alsoCalled: [["php-cs-fixer", "check"]], needs: ["--dry-run", "check"], ensures: ["--diff"] },
    format: { ...CS_FIXER, unless: ["--dry-run", "--stop-on-violation"] },
  } },
  { id: "phpcs", name: "PHP_CodeSniffer", category: "linter", packages: { php: ["squizlabs/php_codesniffer"] }, files: ["phpcs.xml*", ".phpcs.xml*"], programs: ["phpcs"], jobs: {
    lint: { call: ["phpcs"], except: ["--config-set", "-i"], ...SNIFFER },
    format: { call: ["phpcbf"], ...SNIFFER },
  } },
  { id: "ecs", name: "ECS", category: "linter", packages: { php: ["symplify/easy-coding-standard"] }, files: ["ecs.php"], programs: ["ecs"], isOnlyAtHome: true, jobs: {
    lint: { ...ECS, unless: ["--fix"] },
    format: { ...ECS, needs: ["--fix"] },
  } },
  { id: "mago", name: "Mago", category: "linter", packages: { php: ["carthage-software/mago"] }, files: ["mago.toml"], programs: ["mago"], jobs: {
    lint: { call: ["mago", "lint"], unless: ["--fix"], flags: { suiteOnly: ["--reporting-format"] } },
    format: { call: ["mago", "format"], alsoCalled: [["mago", "fmt"]], unless: ["--check", "--dry-run"] },
  } },
  { id: "rector", name: "Rector", category: "linter", packages: { php: ["rector/rector"] }, files: ["rector.php"], programs: ["rector"], jobs: {
    lint: { call: ["rector"], needs: ["--dry-run", "-n"], unasked: "never", isMinor: true },
  } },
  { id: "parallel-lint", name: "PHP Parallel Lint", category: "linter", packages: { php: ["php-parallel-lint/php-parallel-lint"] }, programs: ["parallel-lint"], jobs: {
    lint: { call: ["parallel-lint"], flags: { valued: ["--exclude", "-e"], suiteOnly: ["--checkstyle"] }, unasked: "never", isMinor: true },
  } },
  { id: "laravel", name: "Laravel", category: "framework", shipped: { php: ["laravel/framework", "laravel/lumen-framework", "illuminate/support", "illuminate/contracts"] }, group: "web server framework", servesAssets: true, jobs: {
    dev: { call: ["artisan", "serve"], flags: NO_FLAGS },
  } },
  { id: "symfony", name: "Symfony", category: "framework", shipped: { php: ["symfony/framework-bundle", "symfony/symfony"] }, group: "web server framework", servesAssets: true },
  { id: "php", name: "PHP", category: "build-tool", isBuiltIn: true, jobs: {
    dev: { call: ["php", "-S"], operands: ["localhost:8000", "-t", "public"], flags: NO_FLAGS },
  } },
];
