import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DENO, denoArgs, runScript, startScript } from "../support/deno.ts";
import { assess, LOG, MIXED, npmProject, read, REGISTER, snapshot, topics } from "../support/registers.ts";
import { runOnTerminal } from "../support/terminal.ts";
import { onDisk, writeFiles } from "../support/trees.ts";

const SMALL = "# Tech Stack\n\n## Core libraries\n\n- zod v3.22 is adopted.\n";

function expectNoWrite(folder, args, expected) {
  const before = snapshot(folder);
  expect(assess(folder, ...args)).toMatchObject(expected);
  expect(snapshot(folder)).toEqual(before);
}

function expectOneWrite(folder, args, expected) {
  expect(assess(folder, ...args)).toMatchObject({ exit: 0, ...expected });
  expectNoWrite(folder, args, { exit: 0, adoption: "confirmed", records: [{ state: "exists" }] });
}

test("bootstrap, add, update, conflict, review, approve and reject", () => {
  const packages = { express: "4.18.2", prisma: "5.10.0", vitest: "2.1.0" };
  const folder = onDisk({ ...npmProject(packages), ".nvmrc": "18.19.0\n" });
  const review = ["--mode", "review"];

  expectNoWrite(folder, [], { exit: 1, mode: "bootstrap", path: "Full Assessment", status: "Awaiting approval" });
  expectOneWrite(folder, ["--approve"], { adoption: "written", status: "Complete" });
  expect(read(folder)).toContain("## Runtime\n\n- Node.js v18.19.0 is adopted. Rationale: pinned in .nvmrc.\n");
  expect(read(folder)).not.toContain("vitest");
  expectNoWrite(folder, review, { exit: 0, unlisted: [], drift: [] });

  const add = ["--choice", "zod@3.22", "--rationale", "Validates input"];
  expectNoWrite(folder, add, { exit: 1, mode: "implementation", path: "Argument Override" });
  expectOneWrite(folder, [...add, "--approve"], { adoption: "entry added", status: "Approved" });
  const added = read(folder);
  expectOneWrite(folder, ["--choice", "zod@3.23", "--approve"], { adoption: "updated" });
  expect(read(folder)).toBe(added.replace("v3.22", "v3.23"));

  const rival = ["--choice", "typeorm@0.3", "--approve"];
  expectNoWrite(folder, rival.slice(0, 2), { exit: 1, status: "Awaiting approval" });
  expectNoWrite(folder, rival, { exit: 1, status: "Rejected", conflicts: [{ kind: "category", with: "Prisma" }] });
  expectOneWrite(folder, [...rival, "--force"], { adoption: "entry added" });

  writeFiles(folder, npmProject({ ...packages, express: "4.19.0", pino: "9.1.0", undici: ["7.1.0", ">=20.18.1"] }));
  expectNoWrite(folder, review, {
    exit: 1,
    unlisted: [{ name: "pino", version: "9.1.0", files: ["package.json"] }, { name: "undici" }],
    drift: [{ name: "express", adopted: "4.18.2", locked: "4.19.0" }],
  });
  expectNoWrite(folder, [...review, "--choice", "undici@7.1", "--approve"], {
    exit: 1,
    conflicts: [{ kind: "runtime" }],
  });
  expectNoWrite(folder, [...review, "--choice", "pino@9.1", "--reject"], { exit: 1, status: "Rejected" });
  expectOneWrite(folder, [...review, "--choice", "pino@9.1", "--approve"], { status: "Approved" });
  writeFiles(folder, npmProject({ ...packages, express: "4.19.0", pino: "9.1.0" }));
  expectNoWrite(folder, review, { exit: 0, unlisted: [], drift: [{ name: "express" }] });

  expect(topics(folder)).toEqual([
    "stack-add-typeorm",
    "stack-add-zod",
    "stack-approve-pino",
    "stack-update-zod-3-23",
    "tech-stack-initial",
  ]);
});

test("a bootstrap names the entries that lack a version", () => {
  const { stdout } = runScript("assess-stack", [onDisk(npmProject({ zod: "3.22.4" })), "--approve"]);
  expect(stdout).toContain("Missing versions (give each with --choice NAME@VERSION): JavaScript, npm\n");
  expect(stdout).toEndWith("Status:    Written; 2 entries lack a version\n");
});

test("the text report", () => {
  const folder = onDisk({ [REGISTER]: SMALL });
  const { stdout, stderr } = runScript("assess-stack", [folder, "--choice", "@scope/name@1.2", "--approve"]);
  expect(stdout.replace(/\d{4}-\d\d-\d\d/, "DATE")).toEndWith(`ASSESSMENT COMPLETE:
├── Domain:    Tech Stack
├── Mode:      Implementation
├── Path:      Argument Override
├── Decision:  @scope/name@1.2
├── Adoption:  ${REGISTER} — entry added
├── Record:    ${LOG}/DATE-stack-add-scope-name.md — created
└── Status:    Approved
`);
  expect(stderr).toContain("No architecture adopted");
  expect(stderr).toContain("not verified");
});

test("an architectural record has every section, invents no rationale and is not written twice", () => {
  const folder = onDisk({ [REGISTER]: SMALL });
  const { record } = assess(folder, "--choice", "pino@9.1", "--approve", "--architectural");
  expect(record).toMatch(/^\.pair\/adoption\/tech\/adr\/\d{4}-\d\d-\d\d-stack-add-pino\.md$/);
  expect(read(folder, record).match(/^#.*/gm).join()).toBe(
    "# Decision: Add pino@9.1,## Date,## Status,## Category,## Context,## Decision,## Alternatives Considered," +
      "## Consequences,## Adoption Impact",
  );
  expect(read(folder, record)).toContain("pino@9.1 added to tech stack — rationale not given.");
  expectNoWrite(folder, ["--choice", "pino@9.1", "--approve"], { exit: 0, record });
});

test("an empty repository takes choices, and names what is open and what to read", () => {
  const folder = onDisk({ ".pair/adoption/product/PRD.md": "# PRD\n" });
  expectNoWrite(folder, ["--approve"], {
    exit: 1,
    status: "Awaiting choices",
    guidance: [".pair/adoption/product/PRD.md"],
  });
  const result = assess(folder, "--choice", "typescript@5.4", "--choice", "node@20", "--approve");
  expect(result).toMatchObject({ exit: 0, mode: "bootstrap", path: "Argument Override", adoption: "written" });
  expect(result.open_categories).toContain("Framework");
  expect(result.open_categories).not.toContain("Runtime");
  expect(read(folder)).toBe(
    "# Tech Stack\n\n## Language\n\n- typescript v5.4 is adopted.\n\n## Runtime\n\n- node v20.x is adopted.\n",
  );
});

test("bootstrap fills the gaps of a register and keeps the rest", () => {
  const owned = "## Testing\n\n- vitest v2.1 is adopted.\n";
  const folder = onDisk({ ...npmProject({ zod: "3.22.4", express: "4.18.2" }), [REGISTER]: `${SMALL}\n${owned}` });
  expectOneWrite(folder, ["--mode", "bootstrap", "--approve"], { adoption: "written" });
  expect(read(folder)).toStartWith(SMALL);
  expect(read(folder)).toEndWith(owned);
  expect(read(folder)).toContain("## Framework\n\n- express v4.18.2 is adopted.");
});

test("an adopted register is confirmed, and its record backfilled where that is permitted", () => {
  const folder = onDisk({ [REGISTER]: MIXED });
  const readOnly = runScript("assess-stack", [folder], { permissions: [`--allow-read=${folder}`] });
  expect(readOnly).toMatchObject({ status: 0, stderr: expect.stringContaining("--allow-write=") });
  expect(readOnly.stdout).toContain("Mode:      Confirmation");
  expectOneWrite(folder, [], { status: "Confirmed existing", records: [{ state: "backfilled" }] });
  expect(read(folder)).toBe(MIXED);
});

test.each([["jest@29.7", "assess-testing"], ["@anthropic-ai/sdk@0.30", "assess-ai"]])(
  "%s is left to its owner",
  (choice, owner) => {
    const notes = expect.arrayContaining([expect.stringContaining(owner)]);
    expectNoWrite(onDisk({ [REGISTER]: MIXED }), ["--choice", choice, "--approve"], {
      exit: 0,
      status: "Referred",
      record: null,
      notes,
    });
  },
);

test.each([
  [["--mode", "review"], 65, "No tech stack defined — run /pair-capability-assess-stack in bootstrap mode first."],
  [["--mode", "implementation", "--choice", "zod@3.22", "--approve"], 65, "No tech stack defined"],
  [["--choice", "zod@latest", "--approve"], 64, "must be a number"],
  [["--choice", "../../../evil@1.0", "--approve"], 64, "not the name"],
  [["--approve", "--reject"], 64, "cannot be combined"],
])(
  "%j exits %d",
  (args, exit, message) => expectNoWrite(onDisk(), args, { exit, stderr: expect.stringContaining(message) }),
);

test("approving without permission names the flag and writes nothing", () => {
  const folder = onDisk(npmProject({ zod: "3.22.4" }));
  const { status, stderr } = runScript("assess-stack", [folder, "--approve"], {
    permissions: [`--allow-read=${folder}`],
  });
  expect({ status, stderr }).toEqual({
    status: 77,
    stderr: expect.stringContaining(`--allow-write=${folder}/.pair/adoption\n`),
  });
  expect(existsSync(join(folder, ".pair"))).toBeFalse();
});

test("a link cannot lead a record out of the repository", () => {
  const outside = onDisk();
  const folder = onDisk({ [REGISTER]: SMALL, [LOG]: { symlink: outside } });
  expect(assess(folder, "--choice", "pino@9.1", "--approve").exit).toBe(65);
  expect([readdirSync(outside), read(folder)]).toEqual([[], SMALL]);
});

test("whichever write is lost, running again mends it", () => {
  const folder = onDisk({ [REGISTER]: SMALL, [`${REGISTER}.tmp/in-the-way`]: "" });
  assess(folder, "--choice", "zod@3.22");
  const update = ["--choice", "zod@3.23", "--approve"];
  expect(assess(folder, ...update).exit).toBe(73);
  expect(read(folder)).toBe(SMALL);
  rmSync(join(folder, `${REGISTER}.tmp`), { recursive: true });
  const { record, adoption } = assess(folder, ...update);
  expect(adoption).toBe("updated");
  rmSync(join(folder, record));
  expectOneWrite(folder, update, { records: [{ path: record, state: "backfilled" }] });
  expect(topics(folder)).toEqual(["stack-add-zod", "stack-update-zod-3-23"]);
});

test("a UTF-16 register stays one", () => {
  const encoded = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const folder = onDisk({ [REGISTER]: encoded(SMALL) });
  expect(assess(folder, "--choice", "zod@3.23", "--choice", "pino@9.1", "--approve").exit).toBe(0);
  expect(readFileSync(join(folder, REGISTER))).toEqual(
    encoded(`${SMALL.replace("22", "23")}- pino v9.1 is adopted.\n`),
  );
});

test("eight concurrent runs lose no entry, even when they start without a register", async () => {
  const folder = onDisk();
  const names = Array.from({ length: 8 }, (_, index) => `lib-${index}`);
  const runs = names.map((name) => startScript("assess-stack", [folder, "--choice", `${name}@1.0`, "--approve"]).done);
  expect(await Promise.all(runs)).toEqual(names.map(() => 0));
  expect(read(folder).match(/lib-\d+/g).sort()).toEqual(names.sort());
  expect(topics(folder)).toHaveLength(8);
});

test.each([["y\n", 0, "Approved"], ["n\n", 1, "Rejected"], ["\n", 1, "Rejected"], ["\x04", 1, "Rejected"]])(
  "on a terminal, the answer %j exits %d",
  async (typed, exit, verdict) => {
    const folder = onDisk({ [REGISTER]: SMALL });
    const command = [DENO, ...denoArgs("assess-stack", [folder, "--choice", "pino@9.1"])].map((arg) => `'${arg}'`).join(
      " ",
    );
    const { status, output } = await runOnTerminal(command, {
      answer: (shown) => shown.includes("[y/N]") && typed,
      seconds: 50,
    });
    expect(status).toBe(exit);
    expect(output).toMatch(new RegExp(`Adding to tech stack: pino@9.1[^]*Approve\\?[^]*Status: +${verdict}`));
    expect(read(folder).includes("pino")).toBe(exit === 0);
  },
);

test("--reject turns down all that a review finds, and says to remove it", () => {
  const folder = onDisk({ ...npmProject({ pino: "9.1.0" }), [REGISTER]: SMALL });
  expectNoWrite(folder, ["--mode", "review", "--reject"], { exit: 1, status: "Rejected" });
  const { stdout } = runScript("assess-stack", [folder, "--mode", "review", "--choice", "pino@9.1", "--reject"]);
  expect(stdout).toContain("Rejected: remove it from the implementation.");
  expect(stdout).toContain("Not adopted: pino@9.1");
});

test("a rationale of several lines is shown as it is written: on one", () => {
  const { proposal } = assess(onDisk({ [REGISTER]: SMALL }), "--choice", "pino@9.1", "--rationale", "fast\nand small");
  expect(proposal[0].rationale).toBe("fast and small");
});
