import { expect, test } from "bun:test";
import { judge } from "../../../detectors/automation/freshness.ts";
import { freshness, gradle, node } from "../../support/automation.ts";
import { expectValid } from "../../support/schema.ts";

test.each([
  ["1.61.1", "1.61.1", "fresh"],
  ["1.61.0", "1.61.1", "fresh"],
  ["1.70.0", "1.61.1", "fresh"],
  ["1.60.9", "1.61.1", "stale-patch"],
  ["1.59.0", "1.61.1", "stale-minor"],
  ["1.9.0", "1.61.1", "stale-minor"],
  ["14.99.0", "15.0.0", "stale-major"],
  ["16.0.0", "15.18.0", "ahead-major"],
  ["7.1", "7.2.0", "stale-patch"],
  ["7", "7.2.0", "stale-minor"],
  ["13.0.0-rc.1", "13.0.0", "fresh"],
  ["7.1rc2", "7.2.0", "stale-patch"],
  ["0.4.4", "0.6.2", "stale-minor"],
  ["0.7.0", "0.6.2", "fresh"],
  ["1.0.0", "0.6.2", "ahead-major"],
  [null, "1.61.1", "unknown"],
  ["1.0.0", null, "unknown"],
])("%p against %p is %s", (installed, current, status) => {
  expect(judge(installed, current).freshness).toBe(status);
});

test.each(["latest", "*", "workspace:*", "github:owner/name#v15", "<16"])(
  "the range %s gives unknown",
  async (range) => {
    const report = await freshness({ "package.json": node(`cypress@${range}`) });
    expect(report).toMatchObject({ detected: true, installed: null, freshness: "unknown" });
  },
);

test("every supported package is listed, and the framework leads", async () => {
  const report = await freshness({
    "requirements.txt": "pytest==6.0.0\nselenium==4.45.0\nflask==3.0.0\n",
    "api/package.json": node("@cucumber/cucumber@12.0.0"),
    "mobile/build.gradle": gradle("io.cucumber:cucumber-junit:7.0.0", "io.cucumber:cucumber-spring:7.0.0"),
  });
  expect(report).toMatchObject({ ecosystem: "python", framework: "selenium-python", freshness: "fresh" });
  expect(report.results.map((one) => `${one.package} ${one.freshness}`)).toEqual([
    "io.cucumber:cucumber-junit unknown",
    "@cucumber/cucumber stale-major",
    "pytest stale-major",
    "selenium fresh",
  ]);
});

test("Behave leads before pytest", async () => {
  const report = await freshness({ "requirements.txt": "pytest==8.4.0\nbehave==1.2.6\n" });
  expect(report).toMatchObject({ package: "behave", profile: "gavel-cucumber", freshness: "stale-patch" });
});

test("a baseline overrides the entries that it names and no others", async () => {
  const baseline = {
    date: "2027-01-01",
    releases: { playwright: "1.70.0", Appium_Python_Client: "5.0.0", cypres: "1.0.0" },
  };
  expectValid("baseline", baseline);
  const files = {
    "package.json": node("@playwright/test@1.61.1 cypress@15.18.0"),
    "requirements.txt": "Appium-Python-Client==5.0.0\n",
  };
  const report = await freshness(files, { baseline });
  expect(report).toMatchObject({ baseline_date: "2027-01-01", profileCurrent: "1.70.0", freshness: "stale-minor" });
  expect(report.results.map((one) => [one.profileCurrent, one.baseline_date])).toEqual([
    ["1.70.0", "2027-01-01"],
    ["15.18.0", "2026-07-01"],
    ["5.0.0", "2027-01-01"],
  ]);
  expect(report.notes).toEqual(["the baseline lists cypres, which is not a supported package"]);
});

test("an override for the very package beats one for its sibling", async () => {
  const baseline = { date: "2027-01-01", releases: { playwright: "1.70.0", "@playwright/test": "1.71.0" } };
  expect((await freshness({ "package.json": node("@playwright/test") }, { baseline })).profileCurrent).toBe("1.71.0");
});

test("the baseline is old from its 91st day", async () => {
  const on = (today) => freshness({ "package.json": node("cypress") }, { today });
  expect(await on("2026-09-29")).toMatchObject({ baseline_outdated: false, notes: [] });
  expect(await on("2026-09-30")).toMatchObject({
    baseline_outdated: true,
    notes: [expect.stringContaining("over 90 days")],
  });
  expect(await on(undefined)).toMatchObject({ baseline_outdated: null, notes: [] });
});

test("faulty options are refused", async () => {
  await expect(freshness({}, { baseline: { date: "2027-01-01" } })).rejects.toThrow('"releases" should be');
  await expect(freshness({}, { today: "tomorrow" })).rejects.toThrow("YYYY-MM-DD");
});
