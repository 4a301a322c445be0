import { describe, expect, test } from "bun:test";
import { Repo } from "../../../detectors/core/repo.ts";
import { callsIn } from "../../../detectors/tasks/calls.ts";
import { readUsage } from "../../../detectors/tasks/usage.ts";
import { TASK_SAMPLES } from "../../support/task-samples.ts";
import { inMemory } from "../../support/trees.ts";

async function saidBy(files, line) {
  const usage = await readUsage(new Repo(inMemory(files)));
  const leaves = callsIn(line, ".", () => ({ file: "." })).flatMap((call) => usage.follow(call));
  return leaves.filter(({ program }) => program === "say").map(({ cwd, env, args }) =>
    [`${cwd}$`, ...env.MODE ? [`MODE=${env.MODE}`] : [], ...args].join(" ")
  );
}

const savedOnWindows = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]));

describe.each(Object.entries(TASK_SAMPLES))("%s", (_, samples) => {
  test.each(samples)("%s", async (_, files, line, said) => {
    expect(await saidBy(files, line)).toEqual(said);
    expect(await saidBy(savedOnWindows(files), line)).toEqual(said);
  });
});

test("both branches of a condition that only running would decide are read", async () => {
  const Makefile = "ifeq ($(shell git branch),main)\ntest: ship\nendif\ntest:\n\tsay test\nship:\n\tsay ship\n";
  expect(await saidBy({ Makefile }, "make test")).toEqual([".$ ship", ".$ test"]);
});

// deno-fmt-ignore
test.each([
  ["a variable that holds itself", { Makefile: "A = $(A) $(A)\ntest:\n\tsay a\n\techo $(A)\n" }, "make test"],
  ["a file that includes itself", { Makefile: "test:\n\tsay a\ninclude Makefile Makefile Makefile\n" }, "make test"],
  ["a value that doubles", { Makefile: `A := aa\n${"A := $(subst a,$(A),$(A))\n".repeat(99)}test:\n\tsay a\n` }, "make test"],
  ["an import of itself", { justfile: "import 'justfile'\nmod a 'justfile'\na := a + a\ntest:\n  say a\n  echo {{a}}\n" }, "just test"],
  ["an include of itself", { "Taskfile.yml": "includes: { a: ., b: . }\ntasks: { test: say a }\n" }, "task test"],
])("%s ends", async (_, files, line) => {
  expect([[".$ a"], []]).toContainEqual(await saidBy(files, line));
}, 5_000);
