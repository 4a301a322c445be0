import { expect, test } from "bun:test";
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

const STEPS = 'import { Given } from "@cucumber/cucumber";\nimport { chromium } from "@playwright/test";\n';
const DRIVER = 'const { Builder } = require("selenium-webdriver");\n';
const JEST_TEST = 'import { test } from "@jest/globals";\n';
const JUNIT = "org.junit.jupiter:junit-jupiter:5.11.0";
const TESTNG = "org.testng:testng:7.10.0";

test.each([
  ["cucumber", "Playwright is only a library", {
    "package.json": node("@playwright/test @cucumber/cucumber jest"),
    "features/a.feature": FEATURE,
    "features/steps.ts": STEPS,
    "a.test.ts": JEST_TEST,
  }],
  ["cucumber", "only the packages are known", { "package.json": node("playwright @cucumber/cucumber") }],
  ["playwright", "Cucumber is a leftover", {
    "package.json": node("@playwright/test @cucumber/cucumber"),
    "a.spec.ts": PLAYWRIGHT_SPEC,
  }],
  ["playwright", "playwright-bdd reads the features", {
    "package.json": node("@playwright/test playwright-bdd"),
    "a.feature": FEATURE,
  }],
  ["playwright", "Jest tests the helpers", {
    "package.json": node("@playwright/test jest", { scripts: { test: "jest" } }),
    "jest.config.js": "",
    "a.test.ts": JEST_TEST,
  }],
  ["vitest", "its tests import Playwright", {
    "package.json": node("playwright vitest jest"),
    "a.test.ts": 'import "vitest";\nimport "playwright";',
  }],
  ["cypress", "Jest tests the application", {
    "package.json": node("cypress jest"),
    "cypress/a.cy.js": CYPRESS_SPEC,
    "a.test.js": JEST_TEST,
  }],
  ["cucumber", "Cypress runs features", {
    "package.json": node("cypress @badeball/cypress-cucumber-preprocessor"),
    "cypress/a.feature": FEATURE,
  }],
  ["mocha", "WebdriverIO's main config says so", {
    "package.json": node("@wdio/cli @wdio/cucumber-framework @wdio/mocha-framework"),
    "wdio.bdd.conf.js": "c = { framework: 'cucumber' }",
    "wdio.shared.conf.js": "// framework: 'jasmine'\nc = { framework: 'mocha' }",
  }],
  ["cucumber", "it is WebdriverIO's only adapter", { "package.json": node("@wdio/cli @wdio/cucumber-framework jest") }],
  ["mocha", "WebdriverIO's config is silent", { "package.json": node("@wdio/cli jest"), "wdio.conf.js": "" }],
  ["jest", "a script gives it the suite", {
    "package.json": node("selenium-webdriver mocha jest", {
      scripts: { test: "mocha", ui: "cross-env A=1 jest checks" },
    }),
    "checks/a.test.js": DRIVER,
  }],
  ["mocha", "the suite has its hooks", {
    "package.json": node("selenium-webdriver jest mocha"),
    "jest.config.js": "",
    "e2e/a.js": `${DRIVER}before(() => {});`,
  }],
  ["mocha", "only the test script names it", {
    "package.json": node("selenium-webdriver", { scripts: { test: "mocha" } }),
  }],
  ["playwright", "a script only installs browsers", {
    "package.json": node("@playwright/test jest", { scripts: { test: "jest", prepare: "playwright install" } }),
  }],
  [null, "nothing names one", { "package.json": node("selenium-webdriver"), "a.js": DRIVER }],
  ["pytest", "the tests are plain functions", { "test_a.py": SELENIUM_TEST }],
  ["pytest", "it runs unittest's classes", {
    "requirements.txt": "selenium\n",
    "pytest.ini": "",
    "test_a.py": "import unittest\nimport selenium\n",
  }],
  ["unittest", "nothing else is there", {
    "requirements.txt": "selenium\n",
    "test_a.py": "import unittest\nimport selenium\n",
  }],
  ["pytest", "pytest-bdd reads the features", {
    "requirements.txt": "selenium\npytest-bdd\n",
    "features/a.feature": FEATURE,
  }],
  ["behave", "pytest is declared too", {
    "requirements.txt": "selenium\npytest\nbehave\n",
    "features/a.feature": FEATURE,
  }],
  ["testng", "JUnit runs only unit tests", {
    "build.gradle": gradle(SELENIUM_JAVA, JUNIT, TESTNG),
    "src/test/java/ATest.java": "import org.junit.Test;",
    "src/test/java/BTest.java": "import org.junit.Test;",
    "src/test/java/UiTest.java": "import org.openqa.selenium.By;\nimport org.testng.annotations.Test;",
  }],
  ["testng", "it has a suite file", { "build.gradle": gradle(SELENIUM_JAVA, JUNIT, TESTNG), "testng.xml": "" }],
  ["junit", "only annotations show it", {
    "build.gradle": gradle(SELENIUM_JAVA),
    "src/test/java/ATest.java": "import org.junit.jupiter.api.Test;",
  }],
  ["junit", "a bare @Test is all there is", {
    "build.gradle": gradle(SELENIUM_JAVA),
    "src/test/java/ATest.java": "class ATest { @Test void a() {} }",
  }],
  ["testng", "a bare @Test lies beside testng.xml", {
    "build.gradle": gradle(SELENIUM_JAVA),
    "testng.xml": "<suite/>",
    "src/test/java/ATest.java": "class ATest { @Test void a() {} }",
  }],
  ["specflow", "it runs on NUnit", {
    "A.csproj": csproj("Selenium.WebDriver SpecFlow.NUnit NUnit"),
    "A.feature": FEATURE,
  }],
  ["xunit", "Playwright's adapter names it", { "A.csproj": csproj("Microsoft.Playwright.Xunit") }],
  ["nunit", "xUnit tests another project", {
    "Ui/Ui.csproj": csproj("Selenium.WebDriver NUnit"),
    "Unit/Unit.csproj": csproj("xunit"),
    "Unit/ATests.cs": "using Xunit;",
  }],
  ["mstest", "the tests are in a project that refers to the driver's", {
    "Core/Core.csproj": csproj("Selenium.WebDriver"),
    "Core/Drivers.cs": "using OpenQA.Selenium;",
    "Ui/Ui.csproj": csproj("MSTest").replace(
      "</ItemGroup>",
      '<ProjectReference Include="..\\Core\\Core.csproj" /></ItemGroup>',
    ),
  }],
])("the runner is %p when %s", async (runner, _, files) => {
  expect((await gavel(files)).test_runner).toBe(runner);
});
