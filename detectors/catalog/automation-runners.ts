import { nodeImport, pythonImport, type Signals } from "./automation.ts";

export interface SuiteRunner extends Signals {
  /** Source that suggests it when nothing names or imports any runner. */
  readonly hint?: RegExp;
  /** Runs `.feature` files. */
  readonly gherkin?: boolean;
  /** Activated beside the framework's profile, or alone when there is no framework. */
  readonly profile?: string;
  /** The one framework whose suites it can run. */
  readonly onlyFor?: string;
  /** What package.json scripts call it. A `:` joins a program to its sub-command. */
  readonly programs?: string;
  /** Other runners run its tests too, so it counts only when none of them is in evidence. */
  readonly lastResort?: boolean;
}

/** In order of precedence within each ecosystem. */
export const SUITE_RUNNERS: readonly SuiteRunner[] = [
  {
    id: "cucumber",
    name: "Cucumber",
    ecosystem: "node",
    gherkin: true,
    profile: "gavel-cucumber",
    packages: "@cucumber/cucumber cucumber",
    wrappers: "@badeball/cypress-cucumber-preprocessor cypress-cucumber-preprocessor @wdio/cucumber-framework",
    imports: nodeImport(
      "@cucumber/cucumber|cucumber|(?:@badeball/)?cypress-cucumber-preprocessor|@wdio/cucumber-framework",
    ),
    programs: "cucumber-js cucumber",
  },
  {
    id: "playwright",
    name: "@playwright/test",
    ecosystem: "node",
    onlyFor: "playwright",
    packages: "@playwright/test",
    wrappers: "playwright-bdd @playwright/experimental-ct-*",
    files: /^playwright\.config\.[cm]?[jt]s$/,
    imports: /\btest\b[^;'"()]{0,200}(?:from |require\()["'](?:npm:)?@?playwright\/test\b|\basync \(\{ ?page\b/,
    programs: "playwright:test",
  },
  { id: "cypress", name: "Cypress", ecosystem: "node", onlyFor: "cypress" },
  {
    id: "mocha",
    name: "Mocha",
    ecosystem: "node",
    packages: "mocha",
    wrappers: "@wdio/mocha-framework wdio-mocha-framework",
    files: /^\.mocharc\b/,
    imports: nodeImport("mocha"),
    habits: /(?<![.\w])(?:before|after)\(|\bthis\.timeout\(/,
    programs: "mocha _mocha ts-mocha",
  },
  {
    id: "jest",
    name: "Jest",
    ecosystem: "node",
    packages: "jest",
    wrappers: "ts-jest jest-playwright-preset",
    files: /^jest\.config\./,
    imports: nodeImport("@jest/globals"),
    habits: /\bjest\.setTimeout\(/,
    programs: "jest",
  },
  {
    id: "vitest",
    name: "Vitest",
    ecosystem: "node",
    packages: "vitest",
    files: /^vitest\.config\./,
    imports: nodeImport("vitest"),
    programs: "vitest",
  },
  {
    id: "jasmine",
    name: "Jasmine",
    ecosystem: "node",
    packages: "jasmine",
    wrappers: "@wdio/jasmine-framework wdio-jasmine-framework",
    habits: /\bjasmine\.\w/,
    programs: "jasmine",
  },
  { id: "robot", name: "Robot Framework", ecosystem: "python", onlyFor: "robot" },
  {
    id: "behave",
    name: "Behave",
    ecosystem: "python",
    gherkin: true,
    profile: "gavel-cucumber",
    packages: "behave",
    wrappers: "behave-* behavex allure-behave",
    files: /^(?:behave\.ini|\.behaverc)$/,
    imports: pythonImport("behave"),
  },
  { id: "pytest-playwright", name: "pytest-playwright", ecosystem: "python", onlyFor: "pytest-playwright" },
  {
    id: "pytest",
    name: "pytest",
    ecosystem: "python",
    packages: "pytest",
    wrappers: "pytest-* allure-pytest seleniumbase",
    files: /^(?:conftest\.py|pytest\.ini)$/,
    imports: /\b(?:from|import) pytest(?:_bdd)?\b|^(?:async )?def test_/m,
  },
  {
    id: "unittest",
    name: "unittest",
    ecosystem: "python",
    imports: /\bunittest\b(?!\.mock| import mock)|TestCase\)/,
    lastResort: true,
  },
  {
    id: "cucumber",
    name: "Cucumber",
    ecosystem: "jvm",
    gherkin: true,
    profile: "gavel-cucumber",
    packages: "io.cucumber:cucumber-java",
    companions: "io.cucumber:cucumber-* info.cukes:cucumber-*",
    wrappers: "net.serenity-bdd:serenity-cucumber*",
    imports: /\b(?:io\.cucumber|cucumber\.api)\./,
  },
  {
    id: "junit",
    name: "JUnit",
    ecosystem: "jvm",
    packages: "junit:junit org.junit:* org.junit.*",
    wrappers: "org.springframework.boot:spring-boot-starter-test net.serenity-bdd:serenity-junit*",
    imports: /\borg\.junit\.(?:jupiter\.api\.)?(?:Test|Before|After|\*)|\bkotlin\.test\.Test\b/,
    hint: /@Test\b/,
  },
  {
    id: "testng",
    name: "TestNG",
    ecosystem: "jvm",
    packages: "org.testng:testng",
    files: /^testng[\w.-]{0,40}\.xml$/i,
    imports: /\borg\.testng\.annotations\./,
  },
  {
    id: "reqnroll",
    name: "Reqnroll",
    ecosystem: "dotnet",
    gherkin: true,
    packages: "Reqnroll Reqnroll.*",
    imports: /\busing Reqnroll\b/,
  },
  {
    id: "specflow",
    name: "SpecFlow",
    ecosystem: "dotnet",
    gherkin: true,
    packages: "SpecFlow SpecFlow.* SpecRun.*",
    imports: /\bTechTalk\.SpecFlow\b/,
  },
  {
    id: "nunit",
    name: "NUnit",
    ecosystem: "dotnet",
    packages: "NUnit NUnit3TestAdapter Microsoft.Playwright.NUnit",
    imports: /\bNUnit\.Framework\b|\bMicrosoft\.Playwright\.NUnit\b/,
    habits: /\[(?:Test|TestCase|SetUp)\b/,
  },
  {
    id: "mstest",
    name: "MSTest",
    ecosystem: "dotnet",
    packages: "MSTest MSTest.* Microsoft.Playwright.MSTest*",
    imports: /\[Test(?:Class|Method|Initialize)\b/,
  },
  {
    id: "xunit",
    name: "xUnit",
    ecosystem: "dotnet",
    packages: "xunit xunit.* Microsoft.Playwright.Xunit*",
    imports: /\busing Xunit\b|\[Fact\b/,
  },
];

/** Other tools that read `.feature` files. Where one is declared, such files say nothing of Cucumber or Behave. */
export const OTHER_GHERKIN_TOOLS = `playwright-bdd jest-cucumber @amiceli/vitest-cucumber codeceptjs pytest-bdd
  radish-bdd lettuce aloe com.intuit.karate:* io.karatelabs:*`;
