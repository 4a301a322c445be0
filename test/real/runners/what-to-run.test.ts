// A source file is broken: the printed plan must fail, and must leave the unrelated test alone.
import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runScript } from "../../support/deno.ts";
import { junitClass, junitMethod, mavenProject } from "../../support/jvm.ts";
import { runOnTerminal } from "../../support/terminal.ts";
import { onDisk } from "../../support/trees.ts";

/**
 * In each project `source` gives 42. The tests `price` and `cart` depend on that, the second through another file, and
 * `ship` does not. Each appends its name to the file that RAN_LOG names.
 */
function planTest(name, { programs, files, source, env = {}, prepare = "true" }) {
  const missing = programs.filter((program) => !Bun.which(program));
  if (missing.length > 0 && !process.env.STACKPRINT_REQUIRE_TOOLCHAINS) {
    return test.skip(`${name} (not installed: ${missing.join(", ")})`, () => {});
  }
  test(name, async () => {
    const cwd = onDisk({ ".git/HEAD": "", ...typeof files === "function" ? files() : files });
    const log = join(onDisk(), "ran.log");
    const run = async (command) => {
      writeFileSync(log, "");
      const { status, output } = await runOnTerminal(command, { cwd, env: { ...env, RAN_LOG: log }, seconds: 300 });
      const ran = [...new Set(readFileSync(log, "utf8").split("\n").filter(Boolean))].sort();
      return { status, ran, account: `${command}\n${output.slice(-3000)}` };
    };
    const runPlan = () => run(`set -e\n${runScript("what-to-run", [source], { cwd, places: { DIR: "." } }).stdout}`);

    const prepared = await run(prepare);
    expect(prepared.status, prepared.account).toBe(0);
    const intact = await runPlan();
    expect({ status: intact.status, ran: intact.ran }, intact.account).toEqual({ status: 0, ran: ["cart", "price"] });

    writeFileSync(join(cwd, source), readFileSync(join(cwd, source), "utf8").replace("42", "41"));
    const broken = await runPlan();
    expect(broken.status, broken.account).toBeGreaterThan(0);
    expect(broken.ran.length, broken.account).toBeGreaterThan(0);
    expect(broken.ran, broken.account).not.toContain("ship");
  }, 900_000);
}

/** One entry for each of the three tests, from its name and the value that it expects. */
const eachTest = (entryOf) =>
  Object.fromEntries([["price", 42], ["cart", 42], ["ship", 7]].map(([name, value]) => entryOf(name, value)));
const capitalised = (name) => name[0].toUpperCase() + name.slice(1);

planTest("JavaScript, through a barrel file", {
  programs: ["npm"],
  source: "src/price.js",
  prepare: "npm install --no-audit",
  files: {
    "package.json": { type: "module", scripts: { test: "vitest" }, devDependencies: { vitest: "3.2.4" } },
    "src/index.js": ["price", "cart", "ship"].map((name) => `export * from "./${name}.js";\n`).join(""),
    "src/price.js": "export const price = () => 42;\n",
    "src/cart.js": 'import { price } from "./price.js";\nexport const cart = () => price();\n',
    "src/ship.js": "export const ship = () => 7;\n",
    ...eachTest((name, value) => [
      `test/${name}.test.js`,
      `import fs from "node:fs";
import { expect, test } from "vitest";
import { ${name} } from "../src/index.js";
test("works", () => {
  fs.appendFileSync(process.env.RAN_LOG, "${name}\\n");
  expect(${name}()).toBe(${value});
});
`,
    ]),
  },
});

planTest("Python", {
  programs: ["python", "pytest"],
  source: "shop/price.py",
  env: { PYTHONDONTWRITEBYTECODE: "1" },
  files: {
    "requirements.txt": "pytest\n",
    "shop/__init__.py": "",
    "shop/price.py": "def price():\n    return 42\n",
    "shop/cart.py": "from .price import price\n\ndef cart():\n    return price()\n",
    "shop/ship.py": "def ship():\n    return 7\n",
    ...eachTest((name, value) => [
      `tests/test_${name}.py`,
      `import os
from shop.${name} import ${name}

def test_works():
    with open(os.environ["RAN_LOG"], "a") as log: log.write("${name}\\n")
    assert ${name}() == ${value}
`,
    ]),
  },
});

planTest("Go, within one package", {
  programs: ["go"],
  source: "price.go",
  env: { GOTOOLCHAIN: "local", GOPROXY: "off", GOFLAGS: "-count=1" },
  files: {
    "go.mod": "module example.test/shop\n\ngo 1.19\n",
    "price.go": "package shop\n\nfunc price() int { return 42 }\n",
    "cart.go": "package shop\n\nfunc cart() int { return price() }\n",
    "ship.go": "package shop\n\nfunc ship() int { return 7 }\n",
    ...eachTest((name, value) => [
      `${name}_test.go`,
      `package shop

import (
	"os"
	"testing"
)

func Test${capitalised(name)}(t *testing.T) {
	log, _ := os.OpenFile(os.Getenv("RAN_LOG"), os.O_APPEND|os.O_WRONLY, 0o644)
	defer log.Close()
	log.WriteString("${name}\\n")
	if ${name}() != ${value} {
		t.Fail()
	}
}
`,
    ]),
  },
});

const rustTest = (name, value, call) =>
  `#[test]
fn works() {
    use std::io::Write;
    let path = std::env::var("RAN_LOG").unwrap();
    std::fs::OpenOptions::new().append(true).open(path).unwrap().write_all(b"${name}\\n").unwrap();
    assert_eq!(${call}(), ${value});
}
`;
const rustModule = (name, value) =>
  `pub fn ${name}() -> u8 {\n    ${value}\n}\n\n#[cfg(test)]\nmod tests {\n${
    rustTest(name, value, `super::${name}`)
  }}\n`;

planTest("Rust, with tests inside the sources", {
  programs: ["cargo"],
  source: "src/price.rs",
  env: { CARGO_NET_OFFLINE: "true" },
  files: {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": "pub mod cart;\npub mod price;\npub mod ship;\n",
    "src/price.rs": rustModule("price", 42),
    "src/cart.rs": "pub fn cart() -> u8 {\n    crate::price::price()\n}\n",
    "src/ship.rs": rustModule("ship", 7),
    "tests/cart.rs": rustTest("cart", 42, "shop::cart::cart"),
    "tests/ship.rs": rustTest("ship", 7, "shop::ship::ship"),
  },
});

const rubyClass = (name, value) => `module Shop\n  class ${name}\n    def value = ${value}\n  end\nend\n`;

planTest("Ruby", {
  programs: ["bundle", "rspec"],
  source: "lib/shop/price.rb",
  prepare: "bundle install",
  files: {
    "Gemfile": 'gem "rspec"\n',
    "lib/shop.rb": ["price", "cart", "ship"].map((name) => `require "shop/${name}"\n`).join(""),
    "lib/shop/price.rb": rubyClass("Price", 42),
    "lib/shop/cart.rb": rubyClass("Cart", "Price.new.value"),
    "lib/shop/ship.rb": rubyClass("Ship", 7),
    ...eachTest((name, value) => [
      `spec/${name}_spec.rb`,
      `require "shop"
RSpec.describe Shop::${capitalised(name)} do
  it "works" do
    File.write(ENV["RAN_LOG"], "${name}\\n", mode: "a")
    expect(subject.value).to eq(${value})
  end
end
`,
    ]),
  },
});

const javaClass = (name, value) => `package shop;\n\npublic class ${name} {\n  int value() { return ${value}; }\n}\n`;

planTest("Maven", {
  programs: ["mvn"],
  source: "src/main/java/shop/Price.java",
  files: () => ({
    ...mavenProject(),
    "src/main/java/shop/Price.java": javaClass("Price", 42),
    "src/main/java/shop/Cart.java": javaClass("Cart", "new Price().value()"),
    "src/main/java/shop/Ship.java": javaClass("Ship", 7),
    ...eachTest((name, value) => [
      `src/test/java/shop/${capitalised(name)}Test.java`,
      junitClass(
        `${capitalised(name)}Test`,
        junitMethod(name),
        `  @org.junit.jupiter.api.Test
  void works() {
    org.junit.jupiter.api.Assertions.assertEquals(${value}, new ${capitalised(name)}().value());
  }
`,
      ),
    ]),
  }),
});
