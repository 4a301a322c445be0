import type { AutomationEcosystem } from "./automation.ts";

export interface Release {
  readonly ecosystem: AutomationEcosystem;
  /** The id of a framework or a runner. */
  readonly tool: string;
  /** Null when no release is on record. */
  readonly current: string | null;
}

/** The tools whose freshness is checked, and the releases that the profiles describe. Change the date with any row. */
export const BASELINE: { readonly date: string; readonly releases: readonly Release[] } = {
  date: "2026-07-01",
  releases: [
    { ecosystem: "node", tool: "playwright", current: "1.61.1" },
    { ecosystem: "node", tool: "cypress", current: "15.18.0" },
    { ecosystem: "node", tool: "webdriverio", current: "9.29.0" },
    { ecosystem: "node", tool: "selenium-node", current: "4.45.0" },
    { ecosystem: "node", tool: "cucumber", current: "13.0.0" },
    { ecosystem: "python", tool: "appium-python", current: null },
    { ecosystem: "python", tool: "selenium-python", current: "4.45.0" },
    { ecosystem: "python", tool: "pytest-playwright", current: "0.6.2" },
    { ecosystem: "python", tool: "playwright-python", current: "1.61.0" },
    { ecosystem: "python", tool: "robot", current: "7.2.0" },
    { ecosystem: "python", tool: "behave", current: "1.3.3" },
    { ecosystem: "python", tool: "pytest", current: "8.4.0" },
    { ecosystem: "dotnet", tool: "appium-dotnet", current: "8.3.2" },
    { ecosystem: "dotnet", tool: "playwright-dotnet", current: "1.61.0" },
    { ecosystem: "dotnet", tool: "selenium-dotnet", current: "4.45.0" },
    { ecosystem: "jvm", tool: "appium-java", current: "9.4.0" },
    { ecosystem: "jvm", tool: "playwright-java", current: "1.61.0" },
    { ecosystem: "jvm", tool: "selenium-java", current: "4.45.0" },
    { ecosystem: "jvm", tool: "cucumber", current: null },
  ],
};
