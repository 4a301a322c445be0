import { describe, expect, test } from "bun:test";
import {
  csproj,
  CYPRESS_SPEC,
  FEATURE,
  gavel,
  gradle,
  node,
  PLAYWRIGHT_SPEC,
  SELENIUM_JAVA,
  SELENIUM_TEST,
} from "../../support/automation.ts";

const ROBOT_SUITE = "*** Test Cases ***\nIt's Open\n    Log    a\n";

describe("the framework", () => {
  test.each([
    ["a Playwright config alone", { "playwright.config.js": "" }, "playwright"],
    ["a Cypress config alone", { "cypress.config.ts": "" }, "cypress"],
    ["a WebdriverIO config in a folder", { "config/wdio.android.conf.js": "" }, "webdriverio"],
    ["a .robot file alone", { "smoke.robot": ROBOT_SUITE }, "robot"],
    ["imports with no manifest", { "login.py": SELENIUM_TEST }, "selenium-python"],
    [
      "imports that the manifest omits",
      { "requirements.txt": "pytest\n", "tests/test_a.py": SELENIUM_TEST },
      "selenium-python",
    ],
    ["a wrapper in use", {
      "build.gradle": gradle("com.codeborne:selenide:7.0.0"),
      "src/test/java/ATest.java": "import static com.codeborne.selenide.Selenide.open;",
    }, "selenium-java"],
    [
      "a wrapper that only tests an API",
      { "build.gradle": gradle("net.serenity-bdd:serenity-rest-assured:4.0.0") },
      null,
    ],
    ["a linter's plug-in", { "package.json": node("eslint-plugin-cypress eslint-plugin-playwright") }, null],
    ["a commented-out requirement", { "requirements.txt": "# selenium==4.1.0\nflask\n" }, null],
    [
      "an import in a comment or a string",
      { "a.py": '# import selenium\nHELP = """\nfrom selenium import x\n"""\n' },
      null,
    ],
    ["an example", {
      "package.json": {},
      "src/a.js": "",
      "examples/a/package.json": node("cypress"),
      "examples/a/a.cy.js": CYPRESS_SPEC,
    }, null],
    ["a fixture", { "package.json": {}, "src/a.js": "", "test/fixtures/app/cypress.config.js": "" }, null],
    ["a package that only the examples import", {
      "requirements.txt": "selenium\n",
      "app/a.py": "",
      "examples/browse.py": SELENIUM_TEST,
    }, null],
    ["the sample projects in a test folder", {
      "go.mod": "module a\n",
      "main.go": "",
      "test/projects/a/requirements.txt": "selenium\n",
      "test/projects/b/requirements.txt": "",
      "test/projects/c/requirements.txt": "",
    }, null],
    ["a committed virtual environment", { "a.py": "", "env/pyvenv.cfg": "", "env/lib/test_a.py": SELENIUM_TEST }, null],
  ])("from %s", async (_, files, framework) => {
    expect((await gavel(files)).framework).toBe(framework);
  });
});

test.each([
  [{ "a.cy.js": CYPRESS_SPEC }, "cypress", "it is used by the tests"],
  [{}, "playwright", "a tie, settled by a fixed order"],
])("the choice between two frameworks gives its reason", async (files, framework, reason) => {
  const report = await gavel({ "package.json": node("@playwright/test cypress"), ...files });
  expect([report.framework, report.reason]).toEqual([framework, reason]);
});

describe("among several", () => {
  const both = node("@playwright/test cypress");
  const pythons = "selenium\npytest-playwright\nplaywright\n";
  const mobile = gradle("io.appium:java-client:9.0.0", SELENIUM_JAVA);

  test.each([
    ["precedence decides", { "package.json": both }, ["playwright", "cypress"]],
    ["precedence decides in .NET", { "A.csproj": csproj("Selenium.WebDriver Microsoft.Playwright Appium.WebDriver") }, [
      "appium-dotnet",
      "playwright-dotnet",
      "selenium-dotnet",
    ]],
    ["precedence decides in Python", { "requirements.txt": pythons }, ["selenium-python", "pytest-playwright"]],
    ["precedence decides when both are used", {
      "package.json": both,
      "e2e/a.spec.ts": PLAYWRIGHT_SPEC,
      "cypress/a.cy.js": CYPRESS_SPEC,
      "cypress/b.cy.js": CYPRESS_SPEC,
    }, ["playwright", "cypress"]],
    ["tests beat a leftover and its config", {
      "package.json": both,
      "playwright.config.ts": 'import "@playwright/test";',
      "cypress/a.cy.js": CYPRESS_SPEC,
    }, ["cypress", "playwright"]],
    ["a page fixture is use", { "requirements.txt": pythons, "test_a.py": "def test_a(db, page):\n    pass\n" }, [
      "pytest-playwright",
      "selenium-python",
    ]],
    ["tests beat the product's scraper", {
      "package.json": both,
      "src/scrape.js": 'require("playwright");',
      "cypress/a.cy.js": CYPRESS_SPEC,
    }, ["cypress", "playwright"]],
    ["unused Appium is a leftover", {
      "build.gradle": mobile,
      "src/test/java/ATest.java": "import org.openqa.selenium.By;",
    }, ["selenium-java", "appium-java"]],
    ["Appium's tests import Selenium", {
      "build.gradle": mobile,
      "src/test/java/ATest.java": "import org.openqa.selenium.By;",
      "src/main/java/Drivers.java": "import io.appium.java_client.AppiumDriver;",
    }, ["appium-java", "selenium-java"]],
    ["Robot's libraries import Selenium", {
      "requirements.txt": "selenium\nrobotframework\n",
      "tests/a.robot": ROBOT_SUITE,
      "tests/keywords.py": "import selenium\n",
    }, ["robot", "selenium-python"]],
    ["a documentation site comes last", {
      "package.json": node("cypress"),
      "src/a.js": "",
      "docs/package.json": node("@playwright/test"),
      "docs/a.spec.js": PLAYWRIGHT_SPEC,
    }, ["cypress", "playwright"]],
  ])("%s", async (_, files, [framework, ...others]) => {
    expect(await gavel(files)).toMatchObject({ framework, also_found: others });
  });
});

describe("chromedriver", () => {
  const onPath = { chromedriverOnPath: () => true };

  test("never decides alone", async () => {
    const report = await gavel({ "requirements.txt": "flask\n", "app.py": "" }, onPath);
    expect(report.framework).toBeNull();
    expect(report.notes.join()).toContain("chromedriver is on PATH");
  });

  test("backs an undeclared import outside the tests", async () => {
    const files = { "requirements.txt": "flask\n", "check.py": "import selenium\n" };
    expect((await gavel(files)).framework).toBeNull();
    expect((await gavel(files, onPath)).framework).toBe("selenium-python");
  });
});

describe("the suite", () => {
  test("in a workspace member takes that member's version", async () => {
    const report = await gavel({
      "package.json": { workspaces: ["packages/*"] },
      "packages/app/package.json": node("@playwright/test@1.40.0"),
      "packages/journeys/package.json": node("@playwright/test@^1.50.0"),
      "packages/journeys/a.spec.ts": PLAYWRIGHT_SPEC,
    });
    expect(report).toMatchObject({ path: "packages/journeys", version: "1.50.0", language: "typescript" });
  });

  test("takes no version from a wrapper or a driver binary", async () => {
    const files = {
      "A.csproj": csproj("Selenium.WebDriver.ChromeDriver@131.0.0"),
      "ATests.cs": "using OpenQA.Selenium;",
    };
    expect(await gavel(files)).toMatchObject({ framework: "selenium-dotnet", version: null, freshness: "unknown" });
  });

  test("takes the locked version of a package that another brought in", async () => {
    const lock = { lockfileVersion: 3, packages: { "node_modules/webdriverio": { version: "9.2.1" } } };
    const report = await gavel({ "package.json": node("@wdio/cli@^9.0.0"), "package-lock.json": lock });
    expect(report).toMatchObject({ package: "webdriverio", version: "9.2.1" });
  });

  test("has its own language, not the application's", async () => {
    const files = {
      "package.json": node("cypress"),
      "tsconfig.json": {},
      "src/a.ts": "",
      "src/b.ts": "",
      "cypress/a.cy.js": CYPRESS_SPEC,
    };
    expect((await gavel(files)).language).toBe("javascript");
  });

  test.each([
    ["behave", { "requirements.txt": "behave\n" }],
    ["behave", { "features/a.feature": FEATURE, "features/steps/a.py": "from behave import given\n" }],
    ["cucumber", { "build.gradle": gradle("io.cucumber:cucumber-java:7.0.0") }],
    ["cucumber", { "specs/a.feature": FEATURE }],
    [null, { "requirements.txt": "pytest-bdd\n", "features/a.feature": FEATURE }],
    [null, { "composer.json": {}, "features/a.feature": FEATURE }],
  ])("with no driver is run by %p (%#)", async (runner, files) => {
    const profile = runner && "gavel-cucumber";
    expect(await gavel(files)).toMatchObject({ framework: null, version: null, test_runner: runner, profile });
  });
});

describe("bad input", () => {
  test("a broken manifest at the top is refused when nothing else is found", async () => {
    await expect(gavel({ "package.json": '{"devDependencies": {' })).rejects.toThrow("package.json:1: not valid JSON");
  });

  test("it is a note when a config still shows the framework", async () => {
    const report = await gavel({ "package.json": "null", "cypress.config.js": "" });
    expect(report).toMatchObject({ framework: "cypress", version: null });
    expect(report.notes.join()).toContain("package.json:1");
  });

  test("a large folder neither hides the suite nor goes unmentioned", async () => {
    const units = Array.from({ length: 900 }, (_, index) => [`a/tests/u${index}.test.js`, "it();"]);
    const report = await gavel({
      "package.json": node("@playwright/test cypress"),
      ...Object.fromEntries(units),
      "z/tests/z.js": CYPRESS_SPEC,
    });
    expect(report.framework).toBe("cypress");
    expect(report.notes).toEqual(["the scan of sources is partial: it stopped at the limit of 500 source files"]);
  });

  test("the bytes that are read are capped", async () => {
    const large = Array.from({ length: 30 }, (_, index) => [`e2e/u${index}.js`, " ".repeat(400_000)]);
    const { notes } = await gavel({ "package.json": node("cypress"), ...Object.fromEntries(large) });
    expect(notes.join()).toContain("8 MiB");
  });

  test("very long lines are read in linear time", async () => {
    const runs = [
      "a",
      "A",
      " ",
      "(",
      "class ",
      "class A",
      "export const a",
      "test ",
      "def test_(",
      "@Inject ",
      "A(",
      "=>",
      "import ",
    ];
    const pages = runs.map((
      run,
      index,
    ) => [
      `e2e/pages/p${index}.ts`,
      `class APage { a = page.locator(); } Given(); @Given ${run.repeat(300_000 / run.length)}`,
    ]);
    const started = performance.now();
    const report = await gavel({ "package.json": node("@playwright/test"), ...Object.fromEntries(pages) });
    expect(report.framework).toBe("playwright");
    expect(performance.now() - started).toBeLessThan(20_000);
  });
});
