// Inputs that invite quadratic work. Time is the processor's, so that a busy machine fails nothing.
import { expect, test } from "bun:test";
import { Repo } from "../../../detectors/core/repo.ts";
import { hasOnlyPlainArguments, isPlainVariable } from "../../../detectors/core/secrets.ts";
import { inMemory } from "../../support/trees.ts";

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
