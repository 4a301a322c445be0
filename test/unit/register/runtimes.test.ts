import { expect, test } from "bun:test";
import { toolVersionsOf } from "../../../detectors/facts/runtimes.ts";
import { rangesIntersect } from "../../../detectors/libs/npm/semver.ts";
import { analyze } from "../../../detectors/projects/analysis.ts";
import { toNpmRange } from "../../../detectors/register/ranges.ts";
import { inMemory } from "../../support/trees.ts";

test.each([
  [{ ".nvmrc": "# comment\r\nv20.11.0\r\n" }, ["node 20.11.0 .nvmrc:2"]],
  [{ ".nvmrc": "lts/iron\n" }, []],
  [{ "package.json": { engines: { node: "latest-21b" } } }, []],
  [{ ".python-version": "pypy3.10-7.3.12\n" }, []],
  [{ ".ruby-version": "ruby-3.3.0\n" }, ["ruby 3.3.0 .ruby-version:1"]],
  [{ "rust-toolchain.toml": '[toolchain]\nchannel = "1.79.0"\n' }, ["rust 1.79.0 rust-toolchain.toml:2"]],
  [{ "rust-toolchain.toml": '[toolchain]\nchannel = "nightly-2024-05-01"\n' }, []],
  [{ ".tool-versions": "nodejs 20.1.0 18.0.0\njava temurin-21.0.2+13\nruby system\n" }, [
    "node 20.1.0 .tool-versions:1",
    "java 21.0.2 .tool-versions:2",
  ]],
  [{ "mise.toml": '[tools]\nnode = "22"\npython = ["3.12", "3.11"]\ngo = { version = "1.22" }\nbun = "latest"\n' }, [
    "node 22 mise.toml:2",
    "python 3.12 mise.toml:3",
    "go 1.22 mise.toml:4",
  ]],
  [{ "package.json": { engines: { node: ">=18.17" } } }, ["node 18.17+ package.json:3"]],
  [{ "app/package.json": { engines: { node: ">=18" } }, ".nvmrc": "20" }, ["node 20 .nvmrc:1"]],
  [{ "app/package.json": {}, "app/.nvmrc": "22", ".nvmrc": "20" }, ["node 22 app/.nvmrc:1"]],
  [{ "pyproject.toml": '[project]\nname = "a"\nrequires-python = ">=3.11"\n' }, ["python 3.11+ pyproject.toml:3"]],
  [{ "go.mod": "module a\n\ngo 1.22.1\n" }, ["go 1.22.1+ go.mod:3"]],
])("%j asks for %j", async (files, expected) => {
  const { repo, projects } = await analyze(inMemory(files));
  const found = (await toolVersionsOf(repo, projects)).map(({ tool, version, isPinned, evidence }) =>
    `${tool} ${version}${isPinned ? "" : "+"} ${evidence.file}:${evidence.line}`
  );
  expect(found).toEqual(expected);
});

test.each([
  ["node", "^18.18.0 || >=20", "18.19", "19"],
  ["python", ">=3.9, <3.13", "3.12", "3.13"],
  ["python", ">=2.7,!=3.0.*,!=3.1.*", "3.11", "2.6"],
  ["python", "~=3.9", "3.12", "3.8"],
  ["python", "~=3.9.1", "3.9", "3.10"],
  ["python", "==3.11.*", "3.11.4", "3.12"],
  ["python", ">3.8", "3.8.5", "3.7"],
  ["php", "~8.1", "8.3", "9.0"],
  ["php", "^7.4|^8.0", "8.2", "7.3"],
  ["php", "8.1 - 8.3", "8.2", "8.4"],
  ["php", "~8.1.0 || ~8.2.0", "8.2", "8.3"],
  ["ruby", "~> 3.1, >= 3.1.2", "3.3", "3.0"],
  ["elixir", "~> 1.14 or ~> 2.0", "2.1", "1.13"],
  ["rust", "1.70", "1.79", "1.69"],
])("%s %s admits %s and not %s", (runtime, range, inside, outside) => {
  const translated = toNpmRange(runtime, range);
  expect([rangesIntersect(translated, inside), rangesIntersect(translated, outside)]).toEqual([true, false]);
});
