import { freshnessReport } from "../../detectors/automation/freshness-report.ts";
import { automationReport } from "../../detectors/automation/report.ts";
import { expectValid } from "./schema.ts";
import { inMemory } from "./trees.ts";

/** gavel-detect's JSON for a tree in memory, checked against its schema. */
export async function gavel(files, options) {
  const report = await automationReport(inMemory(files), options);
  expectValid("gavel-detect", report);
  return report;
}

/** check-profile-freshness's JSON for a tree in memory, checked against its schema. */
export async function freshness(files, options) {
  const report = await freshnessReport(inMemory(files), options);
  expectValid("check-profile-freshness", report);
  return report;
}

/** A package.json from `name@version` words. */
export function node(packages, more = {}) {
  const entries = packages.split(" ").map((word) => word.split(/(?<=.)@/));
  return { ...more, devDependencies: Object.fromEntries(entries.map(([name, range = "1.0.0"]) => [name, range])) };
}

/** A build.gradle from coordinates. */
export function gradle(...coordinates) {
  return `plugins { id 'java' }\ndependencies {\n${
    coordinates.map((one) => `  testImplementation '${one}'\n`).join("")
  }}\n`;
}

/** A project file from `name@version` words. */
export function csproj(packages) {
  const references = packages.split(" ").map((word) => word.split("@"))
    .map(([name, version = "1.0.0"]) => `<PackageReference Include="${name}" Version="${version}" />`);
  return `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>\n${references.join("\n")}\n</ItemGroup></Project>\n`;
}

export const PLAYWRIGHT_SPEC = 'import { test } from "@playwright/test";\ntest("a", async ({ page }) => {});\n';
export const CYPRESS_SPEC = 'it("a", () => cy.visit("/"));\n';
export const SELENIUM_TEST = "from selenium import webdriver\n\ndef test_a():\n    webdriver.Chrome()\n";
export const SELENIUM_JAVA = "org.seleniumhq.selenium:selenium-java:4.20.0";
export const FEATURE = "Feature: A\n";
