import type { Tool } from "../../commands/tool.ts";

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "composer", name: "Composer", category: "package-manager", programs: ["composer", "artisan"] },
  { id: "pest", name: "Pest", category: "test-runner", packages: { php: ["pestphp/pest"] }, programs: ["pest"] },
  { id: "phpunit", name: "PHPUnit", category: "test-runner", packages: { php: ["phpunit/phpunit", "symfony/phpunit-bridge"] }, files: ["phpunit.xml*", "phpunit.dist.xml"], programs: ["phpunit", "simple-phpunit", "paratest"] },
  { id: "codeception", name: "Codeception", category: "test-runner", packages: { php: ["codeception/codeception"] }, files: ["codeception.yml", "codeception.dist.yml"], programs: ["codecept"] },
  { id: "phpspec", name: "phpspec", category: "test-runner", packages: { php: ["phpspec/phpspec"] }, programs: ["phpspec"] },
  { id: "behat", name: "Behat", category: "test-runner", packages: { php: ["behat/behat"] }, programs: ["behat"] },
  { id: "nette-tester", name: "Nette Tester", category: "test-runner", packages: { php: ["nette/tester"] }, programs: ["tester"] },
  { id: "phpstan", name: "PHPStan", category: "type-checker", packages: { php: ["phpstan/phpstan*", "larastan/larastan", "nunomaduro/larastan"] }, files: ["phpstan.neon*", "phpstan.dist.neon"], programs: ["phpstan"] },
  { id: "psalm", name: "Psalm", category: "type-checker", packages: { php: ["vimeo/psalm", "psalm/phar"] }, files: ["psalm.xml*"], programs: ["psalm"] },
  { id: "php-cs-fixer", name: "PHP CS Fixer", category: "formatter", packages: { php: ["friendsofphp/php-cs-fixer", "php-cs-fixer/shim"] }, files: [".php-cs-fixer*", ".php_cs*"], programs: ["php-cs-fixer"], group: "formatter" },
  { id: "phpcs", name: "PHP_CodeSniffer", category: "linter", packages: { php: ["squizlabs/php_codesniffer"] }, files: ["phpcs.xml*", ".phpcs.xml*"], programs: ["phpcs"] },
  { id: "pint", name: "Pint", category: "formatter", packages: { php: ["laravel/pint"] }, files: ["pint.json"], programs: ["pint"], group: "formatter" },
  { id: "laravel", name: "Laravel", category: "framework", shipped: { php: ["laravel/framework", "laravel/lumen-framework", "illuminate/support", "illuminate/contracts"] }, group: "web server framework", servesAssets: true },
  { id: "symfony", name: "Symfony", category: "framework", shipped: { php: ["symfony/framework-bundle", "symfony/symfony"] }, group: "web server framework", servesAssets: true },
];
