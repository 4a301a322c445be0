import { realRunnerTest } from "../../support/real-runner.ts";

const method = (name) =>
  `  public function test${name}(): void {
    file_put_contents(getenv("RAN_LOG"), "${name.toLowerCase()}\\n", FILE_APPEND);
    $this->assertTrue(Shop::OPEN${name === "Alpha" ? ` && !getenv("MUST_FAIL")` : ""});
  }
`;
const unit = (name) => `<?php\nfinal class ${name}Test extends PHPUnit\\Framework\\TestCase {\n${method(name)}}\n`;

/** Composer installs, offline, local packages that start the machine's tools, PHPUnit with the project's classes. */
const project = (manifest) => ({
  "composer.json": {
    "require-dev": { "phpunit/phpunit": "*", "squizlabs/php_codesniffer": "*" },
    "autoload": { classmap: ["src"] },
    "repositories": [{ type: "path", url: ".runner" }, { type: "path", url: ".sniffer" }, { packagist: false }],
    ...manifest,
  },
  ".runner/composer.json": { name: "phpunit/phpunit", version: "9.0.0", bin: ["phpunit"] },
  ".runner/phpunit": `#!/bin/sh\nexec '${Bun.which("phpunit")}' --prepend vendor/autoload.php "$@"\n`,
  ".sniffer/composer.json": { name: "squizlabs/php_codesniffer", version: "3.0.0", bin: ["phpcs", "phpcbf"] },
  ".sniffer/phpcs": `#!/bin/sh\nexec '${Bun.which("phpcs")}' "$@"\n`,
  ".sniffer/phpcbf": `#!/bin/sh\nexec '${Bun.which("phpcbf")}' "$@"\n`,
  "phpcs.xml": `<ruleset name="shop"><file>src</file><rule ref="Generic.PHP.LowerCaseConstant"/></ruleset>`,
  "src/Shop.php": "<?php\nclass Shop { const OPEN = true; }\n",
  "tests/AlphaTest.php": unit("Alpha"),
  "tests/BetaTest.php": unit("Beta"),
});
const config = (folder) =>
  `<phpunit><testsuites><testsuite name="all"><directory>${folder}</directory></testsuite></testsuites></phpunit>`;
const common = {
  programs: ["composer", "phpunit", "phpcs"],
  env: { COMPOSER_ALLOW_SUPERUSER: "1", COMPOSER_DISABLE_NETWORK: "1" },
  install: true,
  alpha: "tests/AlphaTest.php",
};

realRunnerTest("PHPUnit with no configuration", {
  ...common,
  files: project({}),
  expected: { test_runner: "phpunit", test_cmd: "vendor/bin/phpunit tests" },
  byName: {
    file: "tests/NamesTest.php",
    content: `<?php\nfinal class NamesTest extends PHPUnit\\Framework\\TestCase {\n${method("Gamma")}${
      method("Delta")
    }}\n`,
    name: "testGamma",
  },
  untidy: { file: "src/flags.php", content: "<?php\nreturn TRUE;\n", tidy: "<?php\nreturn true;\n", formatStatus: 1 },
});

realRunnerTest("PHPUnit through a Composer script that names its configuration", {
  ...common,
  files: {
    ...project({ config: { "bin-dir": "tools" }, scripts: { test: "@unit", unit: "phpunit -c config/unit.xml" } }),
    "config/unit.xml": config("../tests"),
  },
  expected: { test_cmd: "composer test", test_single_cmd: "tools/phpunit -c config/unit.xml" },
});
