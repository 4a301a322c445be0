import { describe, expect, test } from "bun:test";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { INSTALL_ADVICE, withComposeRecord } from "../../scripts/_lib/primary-stack/compose-record.ts";
import { runScript, startScript } from "../support/deno.ts";
import { expectValid } from "../support/schema.ts";
import { HANG, LEAVE_CHILD, standIns } from "../support/stand-ins.ts";
import { detectIn, onDisk } from "../support/trees.ts";

const GO = { "go.mod": "module example.com/app\n", "main.go": "" };
const PLUGIN = { docker: "echo Docker Compose version v2.29.1" };
const STANDALONE = { docker: "exit 1", "docker-compose": "echo docker-compose version 1.29.2, build 5becea4c" };

function run(folder, flags, programs = standIns(), options = {}) {
  return runScript("primary-stack", [folder, ...flags], { ...options, env: { ...programs.env, ...options.env } });
}

function probed(files, bodies, { flag = "--probe", env } = {}) {
  const [folder, programs] = [onDisk({ ".git/HEAD": "", ...GO, ...files }), standIns(bodies)];
  const result = run(folder, [flag, "--json"], programs, { env });
  programs.endChildren();
  expect(result.status).toBe(0);
  expectValid("primary-stack", result.json());
  const text = readdirSync(folder).includes("CLAUDE.md") ? readFileSync(join(folder, "CLAUDE.md"), "utf8") : null;
  return { ...result.json(), folder, text, calls: programs.calls() };
}

describe("without a probe", () => {
  test("it prints a summary, and starts and writes nothing", () => {
    const [folder, programs] = [onDisk({ ...GO, "skills/go/SKILL.md": "" }), standIns(PLUGIN)];
    expect(run(folder, [], programs).stdout).toBe(`primary_stack   go (Go)
decided_by      only (the only stack of the product)
evidence        go.mod
docker_compose  not probed
skills          skills/go

Stack  Path  Source files  Signals
Go     .     1             go.mod
`);
    expect(programs.calls()).toEqual([]);
    expect(readdirSync(folder).sort()).toEqual(["go.mod", "main.go", "skills"]);
  });

  test("it reports an earlier record", () => {
    const folder = onDisk({ "CLAUDE.md": "DOCKER_COMPOSE: docker-compose\n" });
    expect(run(folder, ["--json"]).json()).toMatchObject({ primary_stack: null, docker_compose: "docker-compose" });
  });

  test("a broken manifest is a note, and a faulty .stackprint.json an error", () => {
    const broken = run(onDisk({ ".git/HEAD": "", "composer.json": "{" }), ["--json"]);
    expect(broken.json()).toMatchObject({ primary_stack: "php", notes: [expect.stringMatching(/^composer.json:1/)] });
    expect(run(onDisk({ ...GO, ".stackprint.json": { stack: "go" } }), []))
      .toMatchObject({ status: 65, stderr: expect.stringContaining(".stackprint.json:2") });
  });
});

describe("--probe", () => {
  test("records the plugin without trying the standalone program", () => {
    expect(probed({}, { ...STANDALONE, ...PLUGIN })).toMatchObject({
      docker_compose: "docker compose",
      text: "DOCKER_COMPOSE: docker compose\n",
      calls: ["docker compose version"],
    });
  });

  test("records the standalone program with its version, after the user's text", () => {
    expect(probed({ "CLAUDE.md": "# App\r\nRules" }, STANDALONE)).toMatchObject({
      docker_compose: "docker-compose",
      text: "# App\r\nRules\r\n\r\nDOCKER_COMPOSE: docker-compose (version 1.29.2)\r\n",
    });
  });

  test.each([[{}], [{ docker: "exit 1" }]])("records none and says what to install, given %j", (bodies) => {
    expect(probed({}, bodies))
      .toMatchObject({
        docker_compose: "",
        text: `DOCKER_COMPOSE: none\n${INSTALL_ADVICE}\n`,
        notes: [INSTALL_ADVICE],
      });
  });

  test("imports AGENTS.md into a CLAUDE.md that it creates, and into no other", () => {
    expect(probed({ "AGENTS.md": "" }, PLUGIN).text).toBe("@AGENTS.md\n\nDOCKER_COMPOSE: docker compose\n");
    expect(probed({ "AGENTS.md": "", "CLAUDE.md": "" }, PLUGIN).text).toBe("DOCKER_COMPOSE: docker compose\n");
  });

  test.each([["docker-compose", "docker-compose"], ["none", ""]])("reuses a record of %s", (value, form) => {
    const text = `- DOCKER_COMPOSE: ${value}\n`;
    expect(probed({ "CLAUDE.md": text }, PLUGIN)).toMatchObject({ docker_compose: form, text, calls: [] });
  });

  test("--reprobe replaces the record", () => {
    const before = `# App\n\nDOCKER_COMPOSE: none\n${INSTALL_ADVICE}\n\nRules\n`;
    expect(probed({ "CLAUDE.md": before }, PLUGIN, { flag: "--reprobe" }).text)
      .toBe("# App\n\nDOCKER_COMPOSE: docker compose\n\nRules\n");
  });

  test("leaves a value that it does not know alone, and says so", () => {
    expect(probed({ "CLAUDE.md": "DOCKER_COMPOSE: podman\n" }, PLUGIN)).toMatchObject({
      text: "DOCKER_COMPOSE: podman\n\nDOCKER_COMPOSE: docker compose\n",
      notes: [expect.stringMatching(/^CLAUDE.md:1: /)],
    });
  });

  test("gives up on a program that hangs, and records nothing", () => {
    const start = Date.now();
    const { docker_compose, text, notes } = probed({}, { docker: HANG });
    expect(Date.now() - start).toBeLessThan(30_000);
    expect([docker_compose, text]).toEqual([null, null]);
    expect(notes).toContain("docker timed out after 5 seconds");
  });

  test("does not wait for a process that the program leaves behind", () => {
    const start = Date.now();
    const { text } = probed({}, { "docker-compose": `${STANDALONE["docker-compose"]}; ${LEAVE_CHILD}` });
    expect(Date.now() - start).toBeLessThan(30_000);
    expect(text).toBe("DOCKER_COMPOSE: docker-compose (version 1.29.2)\n");
  });

  test("works with loader variables set", () => {
    const env = { LD_LIBRARY_PATH: "/opt/lib", LD_BIND_NOW: "1" };
    expect(probed({}, { docker: '[ -z "$LD_LIBRARY_PATH" ]' }, { env }).docker_compose).toBe("docker compose");
  });

  test("names the permission that is missing", () => {
    const folder = onDisk(GO);
    const withOnly = (...permissions) =>
      run(folder, ["--probe"], standIns(PLUGIN), { permissions: [`--allow-read=${folder}`, ...permissions] });
    expect(withOnly()).toMatchObject({
      status: 77,
      stderr: expect.stringContaining("--allow-run=docker,docker-compose"),
    });
    expect(withOnly("--allow-run=docker"))
      .toMatchObject({ status: 77, stderr: expect.stringContaining(`--allow-write=${folder}/CLAUDE.md,`) });
  });

  test("writes through a link to AGENTS.md, and never through one that leaves the folder", () => {
    const folder = onDisk({ "AGENTS.md": "Rules\n", "CLAUDE.md": { symlink: "AGENTS.md" } });
    run(folder, ["--probe"], standIns(PLUGIN), { grant: [`--allow-write=${folder}`] });
    expect(lstatSync(join(folder, "CLAUDE.md")).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(folder, "AGENTS.md"), "utf8")).toBe("Rules\n\nDOCKER_COMPOSE: docker compose\n");

    const outside = join(onDisk({ "notes.md": "Mine\n" }), "notes.md");
    expect(run(onDisk({ "CLAUDE.md": { symlink: outside } }), ["--probe"], standIns(PLUGIN)).status).toBe(65);
    expect(readFileSync(outside, "utf8")).toBe("Mine\n");
  });

  test("eight runs at once leave one record", async () => {
    const [folder, { env }] = [onDisk({ "CLAUDE.md": "Rules\n" }), standIns(PLUGIN)];
    const runs = Array.from({ length: 8 }, () => startScript("primary-stack", [folder, "--probe"], { env }).done);
    expect(await Promise.all(runs)).toEqual(Array(8).fill(0));
    expect(readFileSync(join(folder, "CLAUDE.md"), "utf8")).toBe("Rules\n\nDOCKER_COMPOSE: docker compose\n");
    expect(readdirSync(folder)).toEqual(["CLAUDE.md"]);
  });
});

describe("the record", () => {
  const findings = [{ form: "docker compose" }, { form: "docker-compose", version: "1.29.2" }, { form: "" }];

  test("keeps the markup and the words around it", () => {
    expect(withComposeRecord("- **DOCKER_COMPOSE:** `docker compose` on CI too\n", findings[1]))
      .toBe("- **DOCKER_COMPOSE:** `docker-compose` (version 1.29.2) on CI too\n");
  });

  test.each([
    "",
    "\ufeff",
    "Rules",
    "\ufeff# App\r\n",
    "```sh\nDOCKER_COMPOSE: none\n```\n",
    "\ufeff```sh\nnever closed\n",
    "<!-- BEGIN STACK DETECT -->\nnever closed\n",
  ])("in %j is what stack-detect reads, whatever was recorded before", async (text) => {
    for (const finding of findings) {
      const recorded = withComposeRecord(text, finding);
      for (const earlier of findings) {
        expect(withComposeRecord(withComposeRecord(text, earlier), finding)).toBe(recorded);
      }
      const report = await detectIn({ ...GO, "compose.yaml": "services: {}\n", "CLAUDE.md": recorded });
      expect(report.docker_compose).toBe(finding.form);
    }
  });
});
