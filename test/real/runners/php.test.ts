import { realRunnerTest } from "../../support/real-runner.ts";

const unit = (name) =>
  `<?php
final class ${name}Test extends PHPUnit\\Framework\\TestCase {
  public function testIt(): void {
    file_put_contents(getenv("RAN_LOG"), "${name.toLowerCase()}\\n", FILE_APPEND);
    $this->assertTrue(Shop::OPEN${name === "Alpha" ? ` && !getenv("MUST_FAIL")` : ""});
  }
}
`;

/** Composer installs, offline, a local package that starts the machine's PHPUnit with the project's classes. */
const project = (manifest) => ({
  "composer.json": {
    "require-dev": { "phpunit/phpunit": "*" },
    "autoload": { classmap: ["src"] },
    "repositories": [{ type: "path", url: ".runner" }, { packagist: false }],
    ...manifest,
  },
  ".runner/composer.json": { name: "phpunit/phpunit", version: "9.0.0", bin: ["phpunit"] },
  ".runner/phpunit": `#!/bin/sh\nexec '${Bun.which("phpunit")}' --prepend vendor/autoload.php "$@"\n`,
  "src/Shop.php": "<?php\nclass Shop { const OPEN = true; }\n",
  "tests/AlphaTest.php": unit("Alpha"),
  "tests/BetaTest.php": unit("Beta"),
});
const config = (folder) =>
  `<phpunit><testsuites><testsuite name="all"><directory>${folder}</directory></testsuite></testsuites></phpunit>`;
const common = {
  programs: ["composer", "phpunit"],
  env: { COMPOSER_ALLOW_SUPERUSER: "1", COMPOSER_DISABLE_NETWORK: "1" },
  install: true,
  alpha: "tests/AlphaTest.php",
};

realRunnerTest("PHPUnit with no configuration", {
  ...common,
  files: project({}),
  expected: { test_runner: "phpunit", test_cmd: "vendor/bin/phpunit tests" },
});

realRunnerTest("PHPUnit through a Composer script that names its configuration", {
  ...common,
  files: {
    ...project({ config: { "bin-dir": "tools" }, scripts: { test: "@unit", unit: "phpunit -c config/unit.xml" } }),
    "config/unit.xml": config("../tests"),
  },
  expected: { test_cmd: "composer test", test_single_cmd: "tools/phpunit -c config/unit.xml" },
});
