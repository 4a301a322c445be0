import { describe, expect, test } from "bun:test";
import { many, relatedIn } from "../../support/changes.ts";

const NODE = { "package.json": { name: "shop", devDependencies: { vitest: "3.0.0" } } };
const spec = (head = "") => `${head}\ntest("works", () => {});\n`;

describe("JavaScript", () => {
  const tree = { ...NODE, "src/price.ts": "export function total() {}", "test/other.test.ts": spec() };

  test.each([
    'import { total } from "../src/price";',
    "import {\n  // what we test\n  total,\n} from '../src/price.js';",
    'const { total } = require("../src/price");',
    'const price = await import(\n  "../src/price.ts"\n);',
    'vi.mock("../src/price");',
    'import { total } from "../dist/price.js";',
    'import { total } from "@/price";',
    'import { total } from "shop/price";',
  ])("%s", async (line) => {
    expect(await relatedIn({ ...tree, "test/a.test.ts": spec(line) }, "src/price.ts")).toEqual([
      "test/a.test.ts import",
    ]);
  });

  test.each([
    [{
      "tsconfig.json": '{"extends": "./base", /* */}',
      "base.json": { compilerOptions: { paths: { "app/*": ["src/*"] } } },
    }, "app/price"],
    [{ "jsconfig.json": { compilerOptions: { baseUrl: "src" } } }, "price"],
    [{ "package.json": { imports: { "#cost": { default: "./src/price.ts" } } } }, "#cost"],
    [{ "deno.json": { imports: { "core/": "./src/" } } }, "core/price.ts"],
  ])("the alias in %j", async (config, specifier) => {
    const files = { ...tree, ...config, "test/a.test.ts": spec(`import { total } from "${specifier}";`) };
    expect(await relatedIn(files, "src/price.ts")).toEqual(["test/a.test.ts import"]);
  });

  test("barrel files pass on only the names that are imported, across a workspace", async () => {
    const files = {
      "package.json": { workspaces: ["packages/*"] },
      "packages/core/package.json": { name: "@shop/core", exports: { ".": { import: "./dist/index.mjs" } } },
      "packages/core/src/index.ts":
        'export * from "./money";\nexport { ship } from "./ship";\nexport * as all from "./money";',
      "packages/core/src/money/index.ts": 'export { total as sum } from "./price";\nexport * from "./tax";',
      "packages/core/src/money/price.ts": "export const total = () => 1;",
      "packages/core/src/money/tax.ts": "export const vat = () => 1;",
      "packages/core/src/ship.ts": "export const ship = () => 1;",
      "packages/web/package.json": { name: "web", dependencies: { "@shop/core": "*" } },
      "packages/web/a.test.ts": spec('import { sum } from "@shop/core";'),
      "packages/web/b.test.ts": spec('import { ship, vat } from "@shop/core"; // not the sum'),
      "packages/web/c.test.ts": spec('import * as core from "@shop/core";\ncore.sum();'),
      "packages/web/d.test.ts": spec('import * as core from "@shop/core";\ncore.ship();'),
    };
    expect((await relatedIn(files, "packages/core/src/money/price.ts")).sort())
      .toEqual(["packages/web/a.test.ts barrel", "packages/web/c.test.ts barrel"]);
  });

  test("a direct user comes before an indirect one, and cycles end", async () => {
    const files = {
      ...tree,
      "src/price.ts": 'import "./cart";\nexport function total() {}',
      "src/cart.ts": 'import { total } from "./price";\nexport const cart = () => total();',
      "src/cart.test.ts": spec('import { cart } from "./cart";'),
      "src/price.test.ts": spec('import { total } from "./price";'),
    };
    expect(await relatedIn(files, "src/price.ts")).toEqual(["src/price.test.ts import", "src/cart.test.ts indirect"]);
  });

  test("the test of a namesake is not taken", async () => {
    const files = {
      ...NODE,
      "src/a/util.js": "export function parseLine() {}",
      "src/b/util.js": "export function parseLine() {}",
      "src/b/util-more.js": "export const more = 1;",
      "test/a/util.test.js": spec('import { parseLine } from "../../src/a/util.js";'),
      "test/b/util.test.js": spec('import { parseLine } from "../../src/b/util.js";'),
      "test/b/util-more.test.js": spec('import { more } from "../../src/b/util-more.js";'),
    };
    expect(await relatedIn(files, "src/a/util.js")).toEqual(["test/a/util.test.js import"]);
  });

  test("a file's own rare identifier links a test; a library's does not", async () => {
    const files = {
      ...NODE,
      "src/limits.js": 'import { readFileSync } from "node:fs";\nthrow new Error("QUOTA_EXCEEDED");',
      "test/cli.test.js": spec('expect(output).toContain("QUOTA_EXCEEDED");'),
      "test/disk.test.js": spec('import { readFileSync } from "node:fs";'),
    };
    expect(await relatedIn(files, "src/limits.js")).toEqual(["test/cli.test.js identifier"]);
  });

  test("an example in a comment is no import", async () => {
    const files = { ...tree, "test/a.test.ts": spec(`/**\n * import { total } from "../src/price";\n */`) };
    expect(await relatedIn(files, "src/price.ts")).toEqual([]);
  });

  test("a deleted file selects the tests that still import it", async () => {
    const files = { ...tree, "test/a.test.ts": spec('import { gone } from "../src/gone";') };
    expect(await relatedIn(files, "src/gone.ts")).toEqual(["test/a.test.ts import"]);
  });

  test("a sibling package that does not depend on the file's has no test of it", async () => {
    const files = {
      "package.json": { workspaces: ["packages/*"] },
      "packages/a/package.json": { name: "a" },
      "packages/a/src/client.ts": "export class Client {}",
      "packages/b/package.json": { name: "b" },
      "packages/b/src/main.ts": "",
      "packages/b/test/client.test.ts": spec(),
    };
    expect(await relatedIn(files, "packages/a/src/client.ts")).toEqual([]);
  });

  test("of many users, the likeliest few are taken", async () => {
    const users = many(60, (n) => [`test/page${n}.test.ts`, spec('import { total } from "../src/price";')]);
    const own = spec('import { total, roundToCents } from "../src/price";');
    const source = "export function total() {}\nexport function roundToCents() {}";
    const found = await relatedIn(
      { ...tree, ...users, "src/price.ts": source, "test/price.test.ts": own },
      "src/price.ts",
    );
    expect(found[0]).toBe("test/price.test.ts import");
    expect(found.length).toBeLessThanOrEqual(10);
  });
});

describe("other languages", () => {
  const pytest = (head) => `${head}\n\ndef test_it():\n    pass\n`;
  const goTest = (pkg, body) => `package ${pkg}\n${body}\nfunc TestIt(t *testing.T) {}\n`;
  const junit = (pkg, body) => `package ${pkg};\n${body}\n@Test void works() {}\n`;

  test.each([
    ["Python", "src/shop/price.py", {
      "pyproject.toml": '[project]\nname = "shop"',
      "src/shop/__init__.py": "from .price import total\nfrom .ship import send\n",
      "src/shop/price.py": "def total():\n    pass\n",
      "src/shop/ship.py": "def send():\n    pass\n",
      "tests/test_a.py": pytest("from shop.price import (\n    total,  # ours\n)"),
      "tests/test_b.py": pytest("from shop import price"),
      "tests/test_c.py": pytest("from shop import total"),
      "tests/test_d.py": pytest('patch("shop.price.total")'),
      "tests/test_e.py": pytest("from shop import send"),
      "tests/test_f.py": pytest("import price"),
    }, ["tests/test_a.py import", "tests/test_b.py import", "tests/test_c.py barrel", "tests/test_d.py import"]],
    ["Go", "money/price.go", {
      "go.mod": "module example.com/shop\n",
      "money/price.go": "package money\n\nfunc Total() int { return 1 }\n",
      "money/a_test.go": goTest("money", "var _ = Total()"),
      "money/b_test.go": goTest("money", ""),
      "web/c_test.go": goTest("web", 'import "example.com/shop/money"\nvar _ = money.Total()'),
      "web/d_test.go": goTest("web", "var _ = Total()"),
    }, ["money/a_test.go namespace", "web/c_test.go namespace"]],
    ["Rust", "src/price.rs", {
      "Cargo.toml": '[package]\nname = "my-shop"',
      "src/lib.rs": "mod price;\npub use price::total;\n",
      "src/price.rs": "pub fn total() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {}\n}\n",
      "tests/a.rs": "use my_shop::total;\n#[test]\nfn a() {}\n",
      "tests/b.rs": "use my_shop::ship;\n#[test]\nfn b() {}\n",
    }, ["src/price.rs inline", "tests/a.rs namespace"]],
    ["Ruby", "lib/shop/price.rb", {
      "Gemfile": 'gem "rspec"',
      "lib/shop.rb": 'require "shop/price"\nrequire "shop/ship"\n',
      "lib/shop/price.rb": "module Shop\n  class Price\n    def total; end\n  end\nend\n",
      "lib/shop/ship.rb": "module Shop\n  class Ship\n    def send; end\n  end\nend\n",
      "spec/a_spec.rb": "RSpec.describe Shop::Price do\nend\n",
      "spec/b_spec.rb": 'require_relative "../lib/shop/price"\n',
      "spec/c_spec.rb": 'require "shop"\nRSpec.describe Shop::Ship do\nend\n',
    }, ["spec/a_spec.rb namespace", "spec/b_spec.rb import"]],
    ["PHP", "src/Price.php", {
      "composer.json": {},
      "src/Price.php": "<?php\nnamespace Shop\\Money;\nfinal class Price {}\n",
      "tests/ATest.php": "<?php\nuse Shop\\Money\\Price;\nfunction testA() {}",
      "tests/BTest.php": "<?php\nuse Vendor\\Price;\nfunction testB() {}",
    }, ["tests/ATest.php namespace"]],
    ["Java and Kotlin", "src/main/java/shop/money/Price.java", {
      "pom.xml": "<project><artifactId>shop</artifactId></project>",
      "src/main/java/shop/money/Price.java": "package shop.money;\npublic final class Price {}\n",
      "src/main/java/shop/money/PriceSpec.java": "package shop.money;\npublic class PriceSpec { Price price; }\n",
      "src/test/java/shop/money/TestSums.java": junit("shop.money", "Price price;"),
      "src/test/java/shop/money/BaseTest.java": junit("shop.money", "abstract class BaseTest { Price price; }"),
      "src/test/kotlin/shop/web/PageTest.kt": junit("shop.web", "import shop.money.Price"),
      "src/test/java/shop/web/OtherTest.java": junit("shop.web", "import org.vendor.Price;"),
    }, ["src/test/java/shop/money/TestSums.java namespace", "src/test/kotlin/shop/web/PageTest.kt namespace"]],
    [".NET", "src/Shop/Sums.cs", {
      "src/Shop/Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk" />',
      "src/Shop/Sums.cs":
        "namespace Shop;\npublic static class Sums\n{\n    public static int Total(this Cart cart) => 1;\n}\n",
      "test/Shop.Tests/Shop.Tests.csproj": '<Project Sdk="Microsoft.NET.Sdk" />',
      "test/Shop.Tests/ATests.cs": "[Fact] void A() => cart.Total();",
      "test/Shop.Tests/BTests.cs": "[Fact] void B() => cart.Ship();",
    }, ["test/Shop.Tests/ATests.cs namespace"]],
    ["Elixir", "lib/shop/price.ex", {
      "mix.exs": "defmodule Shop.MixProject do\nend\n",
      "lib/shop/price.ex": "defmodule Shop.Price do\nend\n",
      "test/a_test.exs": "alias Shop.{Cart, Price}\n",
      "test/b_test.exs": "alias Shop.Cart\n",
    }, ["test/a_test.exs namespace"]],
    ["Dart", "lib/src/price.dart", {
      "pubspec.yaml": "name: shop\n",
      "lib/shop.dart": "export 'src/price.dart';\nexport 'src/ship.dart';\n",
      "lib/src/price.dart": "class Price {}\n",
      "test/a_test.dart": "import 'package:shop/src/price.dart';\n",
      "test/b_test.dart": "import 'package:shop/shop.dart';\nPrice price;\n",
      "test/c_test.dart": "import 'package:shop/shop.dart';\nShip ship;\n",
    }, ["test/a_test.dart import", "test/b_test.dart barrel"]],
    ["C, by its includes and names", "src/ring_buffer.c", {
      "src/ring_buffer.c": "int ring_push(int x) {}\n",
      "tests/test_ring_buffer.c": "int main() {}\n",
      "tests/test_queue.c": "int main() { ring_push(1); }\n",
      "tests/test_clock.c": "int main() {}\n",
    }, ["tests/test_queue.c identifier", "tests/test_ring_buffer.c name"]],
    ["Swift, by names", "Sources/Shop/Price.swift", {
      "Sources/Shop/Price.swift": "struct Price {}\n",
      "Tests/ShopTests/PriceTests.swift": "final class PriceTests {}\n",
      "Tests/ShopTests/ShipTests.swift": "final class ShipTests {}\n",
    }, ["Tests/ShopTests/PriceTests.swift name"]],
  ])("%s", async (_, changed, files, expected) => {
    expect((await relatedIn(files, changed)).sort()).toEqual(expected);
  });

  test("conftest.py selects the tests below it", async () => {
    const files = { "tests/api/conftest.py": "", "tests/api/test_a.py": pytest(""), "tests/test_b.py": pytest("") };
    expect(await relatedIn(files, "tests/api/conftest.py")).toEqual(["tests/api/test_a.py helper"]);
  });

  test("a test class selects itself and those that inherit from it", async () => {
    const files = {
      "src/test/java/a/ListTest.java": junit("a", "class ListTest {}"),
      "src/test/java/a/FastListTest.java": junit("a", "class FastListTest extends ListTest {}"),
      "src/test/java/a/MapTest.java": junit("a", "class MapTest {}"),
    };
    expect(await relatedIn(files, "src/test/java/a/ListTest.java"))
      .toEqual(["src/test/java/a/ListTest.java changed", "src/test/java/a/FastListTest.java helper"]);
  });
});

describe("what tests use", () => {
  const files = {
    ...NODE,
    "test/a.test.js": spec('import { login } from "./helpers/session.js";\nload("fixtures/users.json");'),
    "test/b.test.js": spec('load("fixtures/orders.json");\nbuild("fixtures/blog");'),
    "test/c.test.js": spec('read("src/index.js"); // session'),
    "test/helpers/session.js": "export function login() {}",
    "test/fixtures/users.json": "[]",
    "test/fixtures/orders.json": "[]",
    "test/fixtures/blog/package.json": {},
    "test/fixtures/blog/src/index.js": "",
    "test/fixtures/blog/src/index.test.js": spec(),
    "test/__snapshots__/c.test.js.snap": "",
    "test/c.test.js-snapshots/home.png": "",
  };

  test.each([
    ["test/a.test.js", "test/a.test.js changed"],
    ["test/helpers/session.js", "test/a.test.js helper"],
    ["test/fixtures/users.json", "test/a.test.js fixture"],
    ["test/fixtures/blog/src/index.js", "test/b.test.js fixture"],
    ["test/fixtures/blog/src/index.test.js", "test/b.test.js fixture"],
    ["test/__snapshots__/c.test.js.snap", "test/c.test.js snapshot"],
    ["test/c.test.js-snapshots/home.png", "test/c.test.js snapshot"],
  ])("%s selects %s", async (changed, expected) => {
    expect(await relatedIn(files, changed)).toEqual([expected]);
  });

  test("a folder of fixtures that a test goes through selects that test", async () => {
    const tree = {
      "go.mod": "module shop\n",
      "parse/testdata/new.golden": "",
      "parse/parse_test.go": 'package parse\nfunc TestAll(t *testing.T) { os.ReadDir("testdata") }\n',
      "print/print_test.go": 'package print\nfunc TestAll(t *testing.T) { os.ReadDir("testdata") }\n',
    };
    expect(await relatedIn(tree, "parse/testdata/new.golden")).toEqual(["parse/parse_test.go fixture"]);
  });

  test("an insta snapshot names its test's file", async () => {
    const tree = {
      "Cargo.toml": '[package]\nname = "shop"',
      "src/price.rs": "#[test]\nfn adds() {}\n",
      "src/snapshots/shop__price__adds.snap": "---\nsource: src/price.rs\n---\n",
    };
    expect(await relatedIn(tree, "src/snapshots/shop__price__adds.snap")).toEqual(["src/price.rs snapshot"]);
  });
});

test.each([
  ["src/Shop/Price.hs", "test/TotalSpec.hs", "import qualified Shop.Price as P\nspec :: Spec\n"],
  ["src/shop/net_price.clj", "test/shop/total_test.clj", "(ns t (:require [shop.net-price :as p]))\n(deftest a)"],
  ["src/shop/price/init.lua", "spec/total_spec.lua", 'local p = require "shop.price"\n'],
  ["lib/Shop/Price.pm", "t/total.t", "use Shop::Price;\n"],
  ["src/shop_price.erl", "test/total_SUITE.erl", "all() -> [adds].\nadds(_) -> shop_price:of(1).\n"],
  ["lib/price.ml", "test/test_total.ml", "let () = assert (Price.net 1 = 1)\n"],
])("%s is imported by its module's name", async (source, tested, text) => {
  expect(await relatedIn({ [source]: "\n", [tested]: text }, source)).toEqual([`${tested} import`]);
});

test("product files that only look like tests are not selected", async () => {
  const files = {
    "shop/price.py": "def price(): pass\n",
    "shop/api_spec.py": "from shop.price import price\n",
    "shop/tests.py": 'from shop.price import price\ndef helper():\n    """\n    def test_example(): pass\n    """\n',
    ".github/scripts/test_bot.py": "from shop.price import price\ndef test_bot(): pass\n",
    "tests/test_total.py": "from shop.price import price\ndef test_total(): pass\n",
  };
  expect(await relatedIn(files, "shop/price.py")).toEqual(["tests/test_total.py import"]);
});

test("an example's tests count only if it is a member of the workspace", async () => {
  const user = 'import { price } from "../../src/price.js";\ntest("works", () => {});\n';
  const files = {
    "package.json": { workspaces: ["playground/*"] },
    "src/price.js": "export const price = 1;",
    "playground/cart/package.json": {},
    "playground/cart/cart.test.js": user,
    "examples/cart/package.json": {},
    "examples/cart/cart.test.js": user,
  };
  expect(await relatedIn(files, "src/price.js")).toEqual(["playground/cart/cart.test.js import"]);
});

test.each(["testRule({});", 'ruleTester.run("a", rule, {});', "suites.Dates(rule);"])(
  "a file that calls %s holds tests",
  async (call) => {
    const files = {
      "rules/a/index.js": "export default {};",
      "rules/a/__tests__/index.js": `import rule from "../index.js";\n${call}\n`,
      "rules/a/__tests__/helper.js": 'import rule from "../index.js";\nexport function testRule() {}\n',
    };
    expect(await relatedIn(files, "rules/a/index.js")).toEqual(["rules/a/__tests__/index.js import"]);
  },
);
