// Inputs that invite quadratic work. Time is the processor's, so that a busy machine fails nothing.
import { expect, test } from "bun:test";
import { LIMITS } from "../../detectors/core/limits.ts";
import { Repo } from "../../detectors/core/repo.ts";
import { hasOnlyPlainArguments, isPlainVariable } from "../../detectors/core/secrets.ts";
import { detectOrRefuse, toReport } from "../../detectors/stack/report.ts";
import { renderBlock } from "../../scripts/_lib/stack-detect/block.ts";
import { reasonFor } from "../support/guard.ts";
import { inMemory } from "../support/trees.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function within(seconds, work) {
  const start = process.cpuUsage();
  const result = await work();
  expect(process.cpuUsage(start).user / 1e6).toBeLessThan(seconds);
  return result;
}

const MANY_FILES = Object.fromEntries(times(20_000, (index) => [`src/part${index % 200}/some-file-${index}.js`, ""]));
const walkWith = (rule) => {
  const source = inMemory({ ...MANY_FILES, ".gitignore": times(5_000, rule).join("\n") });
  return within(3, () => new Repo(source));
};

test.each([
  ["an extension", (index) => `*.e${index}`],
  ["folders at any depth", (index) => `**/gen${index}*/**/*`],
  ["a start", (index) => `x${index}*`],
  ["a folder", (index) => `gen${index}/*`],
])("5,000 ignore rules on %s are all applied to 20,000 files", async (_, rule) => {
  const repo = await walkWith(rule);
  expect([repo.withExtension(".js").length, repo.notes()]).toEqual([20_000, []]);
});

test.each([(index) => `*a${index}*b*`, (index) => `*[xy]*${index}?*`])(
  "others meet the limit at once",
  async (rule) => {
    expect((await walkWith(rule)).notes()).toEqual([
      "ignore rules with wildcards were not applied past the limit of 200 tries an entry",
    ]);
  },
);

test.each(["a", "A", "a=", "-a ", "a:", "a/", "-Dtest=", "1."])(
  "a value of endless %j is judged at once",
  (unit) =>
    within(1, () => {
      for (const value of [4_000, 400_000].map((length) => unit.repeat(length / unit.length))) {
        isPlainVariable("NODE_OPTIONS", value);
        hasOnlyPlainArguments(["jest", value, "--filter", value]);
      }
    }),
);

const nextTwo = (index, call) => [index + 1, index + 2].filter((next) => next < 1_000).map(call);

test.each([
  ["scripts", {
    "package.json": {
      scripts: {
        test: "npm run test0",
        ...Object.fromEntries(times(1_000, (index) => [
          `test${index}`,
          nextTwo(index, (next) => `npm run test${next}`).join(" && ") || "jest",
        ])),
      },
    },
  }],
  ["targets", {
    "go.mod": "module a\n",
    Makefile: "test: test0\n" +
      times(1_000, (index) => `test${index}: ${nextTwo(index, (next) => `test${next}`).join(" ")}\n\tgo test\n`).join(
        "",
      ),
  }],
])("1,000 %s that each call the next two are followed at once", async (_, files) => {
  const report = await within(2, async () => toReport((await detectOrRefuse(inMemory(files))).stack));
  expect(report.status).toBe("OK");
});

const lines = (count, make) => times(count, make).join("\n");

test.each([
  ["patternRules", "Makefile", lines(3_000, (index) => `test: t${index}\np${index}%:\n\tgo test`)],
  ["scriptCommands", "mise.toml", lines(500, (index) => `[tasks."test:${index}"]\ndepends = ["test:*"]`)],
  ["buildStatements", "CMakeLists.txt", `project(a C)\n${"foreach(a 1 2 3)\n".repeat(6_000)}`],
])("the limit on %s is met at once in %s", async (limit, file, text) => {
  const source = inMemory({ "go.mod": "module a\n", "a.c": "", [file]: text });
  const { notes } = await within(3, async () => toReport((await detectOrRefuse(source)).stack));
  expect(notes.join("\n")).toContain(`past the limit of ${LIMITS[limit]} `);
});

test("200 targets that share a prerequisite of 2,000 commands are judged at once", async () => {
  const Makefile = `${lines(200, (index) => `test${index}: all`)}\nall:\n${lines(2_000, () => "\tgo test ./...")}`;
  const source = inMemory({ "go.mod": "module a\n", "a_test.go": "package a\n", Makefile });
  const report = await within(4, async () => toReport((await detectOrRefuse(source)).stack));
  expect(report.test_cmd).not.toBeNull();
});

const doubling = (make) => lines(60, (index) => make(`a${index + 1}`, `a${index}`));

test.each([
  ["Makefile", `a0 := x\n${doubling((next, name) => `${next} := $(${name})$(${name})`)}\ntest:\n\tgo test $(a60)`],
  ["justfile", `a0 := 'x'\n${doubling((next, name) => `${next} := ${name} + ${name}`)}\ntest:\n  go test {{a60}}`],
  ["CMakeLists.txt", `project(a C)\nset(a0 x)\n${doubling((next, name) => `set(${next} \${${name}}\${${name}})`)}`],
  ["Makefile", "include Makefile\nA = $(A) $(A)\ntest: test\n\t$(MAKE) test A=$(A)x\n"],
  ["justfile", "import 'justfile'\nmod m 'justfile'\na := a + a\ntest: test m::test\n  go test {{a}}\n"],
  ["Taskfile.yml", "includes: { a: Taskfile.yml, b: Taskfile.yml }\ntasks: { test: [{ task: 'a:test' }] }\n"],
  ["Makefile.toml", "extend = 'Makefile.toml'\n[tasks.test]\nalias = 'a'\n[tasks.a]\nalias = 'test'\n"],
])("variables that double, or a cycle, in %s give a short block at once", async (file, text) => {
  const source = inMemory({ "go.mod": "module a\n", "a_test.go": "package a\n", [file]: text });
  const block = await within(2, async () => renderBlock((await detectOrRefuse(source)).stack));
  expect(block).toContain("go test");
  expect(block.length).toBeLessThan(3_000);
});

test("the guard gets through a line of variables, and passes one of 100,000", async () => {
  const source = inMemory({ "package.json": {}, "pnpm-lock.yaml": "" });
  const verdictAfter = (words) => within(1, () => reasonFor(source, `${"A=$B ".repeat(words)}npm install`));
  await verdictAfter(LIMITS.guardedLine / 5 - 5);
  expect(await verdictAfter(0)).toContain("pnpm install");
  expect(await verdictAfter(100_000)).toBeNull();
});

test("a go.work of 500 modules gives a short block that has the test command", async () => {
  const modules = times(500, (index) => `services/module${index}`);
  const { stack } = await detectOrRefuse(inMemory({
    "go.work": `go 1.22\nuse (\n${modules.map((path) => `./${path}\n`).join("")})\n`,
    ...Object.fromEntries(modules.flatMap((path) => [
      [`${path}/go.mod`, `module example.test/${path}\n`],
      [`${path}/a_test.go`, "package a\n"],
    ])),
  }));
  const block = await within(3, () => renderBlock(stack));
  expect(block).toContain("go test");
  expect(block.length).toBeLessThan(6_000);
});
