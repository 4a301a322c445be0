import { describe, expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { node } from "../support/automation.ts";
import { runScript } from "../support/deno.ts";
import { onDisk, ROOT } from "../support/trees.ts";

describe("gavel-detect", () => {
  test("prints its report", () => {
    expect(runScript("gavel-detect", [join(ROOT, "fixtures/profiles/playwright-fresh")]).stdout.split("\n")).toEqual([
      "  gavel-detect results:",
      "",
      "  Framework:     Playwright",
      "  Version:       1.61.1",
      "  Test runner:   @playwright/test",
      "  Language:      TypeScript",
      "  POM pattern:   Functional/Mixin composition",
      "  CI system:     GitHub Actions",
      "  Profile:       gavel-playwright (activated)",
      "  Freshness:     fresh (playwright @1.61.1, profile current 1.61.1)",
      "",
    ]);
  });

  test("says when there is nothing", () => {
    const stdout = "No test framework detected. Run /gavel-init to bootstrap one.\n";
    expect(runScript("gavel-detect", [onDisk()])).toMatchObject({ status: 0, stdout, stderr: "" });
  });

  test("notes that PATH may not be read", () => {
    const run = runScript("gavel-detect", [onDisk({ "requirements.txt": "selenium\n" }), "--json"]);
    expect(run.json().framework).toBe("selenium-python");
    expect(run.stderr).toContain("whether chromedriver is on PATH is unknown");
  });

  test("sees chromedriver without running it", () => {
    const bin = onDisk({ chromedriver: '#!/bin/sh\n: > "$0.ran"\n' });
    const folder = onDisk({ "requirements.txt": "flask\n" });
    const permissions = [`--allow-read=${folder},${bin}`, "--allow-env=PATH"];
    const report = runScript("gavel-detect", [folder, "--json"], {
      permissions,
      env: { PATH: `${bin}:${process.env.PATH}` },
    }).json();
    expect(report.framework).toBeNull();
    expect(report.notes.join()).toContain("chromedriver is on PATH, but");
    expect(existsSync(join(bin, "chromedriver.ran"))).toBe(false);
  });
});

describe("check-profile-freshness", () => {
  const suite = (files) => onDisk({ ".git/HEAD": "", "package.json": node("cypress@15.18.0"), ...files });
  const check = (folder, file, options) => runScript("check-profile-freshness", [folder, "--baseline", file], options);

  test("prints the date of an old baseline, says that it is old, and exits 1 when stale", () => {
    const folder = suite({ "b.json": `\ufeff{"date": "2020-01-01",\r\n"releases": {"cypress": "16.0.0"}}` });
    const { status, stdout } = check(folder, join(folder, "b.json"));
    expect(status).toBe(1);
    expect(stdout).toContain("Freshness:     stale-major (cypress @15.18.0, profile current 16.0.0)");
    expect(stdout).toContain("Baseline:      2020-01-01 (over 90 days old)");
  });

  test("needs permission to read a baseline outside DIR", () => {
    const date = new Date().toISOString().slice(0, 10);
    const file = join(onDisk({ "b.json": { date, releases: {} } }), "b.json");
    const refused = check(suite(), file);
    expect(refused.status).toBe(77);
    expect(refused.stderr).toContain(`--allow-read=${file}`);
    const folder = suite();
    expect(check(folder, file, { permissions: [`--allow-read=${folder},${file}`] })).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  test.each([
    ["", "b.json:1: not a usable baseline: not valid JSON: it is empty"],
    ['{\n"date": ', "b.json:2: not a usable baseline: not valid JSON"],
    ["null", "the top level should be an object"],
    [{ date: "2026-02-30", releases: {} }, 'b.json:2: not a usable baseline: "date" should be'],
    [{ date: "2026-02-01", releases: [] }, '"releases" should be'],
    [{ date: "2026-02-01", releases: { cypress: 15 } }, "b.json:4: not a usable baseline: the release of cypress"],
    [{ date: "2026-02-01", releases: { cypress: "15.x" } }, "the release of cypress"],
  ])("refuses the baseline %j", (content, cause) => {
    const folder = suite({ "b.json": content });
    const run = check(folder, join(folder, "b.json"));
    expect(run).toMatchObject({ status: 65, stdout: "" });
    expect(run.stderr).toContain(cause);
  });

  test("refuses a baseline that is missing or no regular file", () => {
    const folder = suite();
    spawnSync("mkfifo", [join(folder, "pipe")]);
    expect(check(folder, join(folder, "gone.json"))).toMatchObject({
      status: 65,
      stderr: expect.stringContaining("No such file"),
    });
    expect(check(folder, join(folder, "pipe"))).toMatchObject({
      status: 65,
      stderr: expect.stringContaining("not a regular file"),
    });
  });
});
