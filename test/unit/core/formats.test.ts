import { describe, expect, test } from "bun:test";
import { Repo } from "../../../detectors/core/repo.ts";
import { redactSecrets } from "../../../detectors/core/redact.ts";
import { lowestVersion } from "../../../detectors/core/versions.ts";
import { readJson } from "../../../detectors/formats/json.ts";
import { parseShell } from "../../../detectors/formats/shell.ts";
import { readToml } from "../../../detectors/formats/toml.ts";
import { readXml } from "../../../detectors/formats/xml.ts";
import { readYaml } from "../../../detectors/formats/yaml.ts";
import { toCall } from "../../../detectors/tasks/calls.ts";
import { inMemory } from "../../support/trees.ts";

const repoWith = (text) => new Repo(inMemory({ file: text }));

test.each([
  [readJson, '{\n"other": { "test": 1 },\n"scripts": {\n  "a": [\n1, {"test": 0}],\n  "test": 2 }}', [
    "scripts",
    "test",
  ], 6],
  [readToml, 'a = """\n[tool.x]\ntest = 1\n"""\n[tool.y]\ntest = 1\n[tool."x"]\nlist = [\n["z"],\n]\ntest = 2', [
    "tool",
    "x",
    "test",
  ], 11],
  [readToml, '[[bin]]\nname = "a"\n[[bin]]\nname = "b"', ["bin", 1, "name"], 4],
  [readYaml, "jobs:\n  a:\n    steps:\n    - run: |\n        run: no\n    - name: b\n      run: yes\n", [
    "jobs",
    "a",
    "steps",
    1,
    "run",
  ], 7],
])("evidence is found by key path, not by text %#", (read, text, path, line) => {
  expect(read(repoWith(text), "file").cite(...path).line).toBe(line);
});

test("an XML element knows its line, whatever the comments hold", () => {
  const root = readXml(repoWith("<a>\n<!-- <b>old</b> -->\n<B Version='1'>new</B>\n</a>"), "file");
  expect(root.all("b").map((element) => [element.text, element.attribute("version"), element.evidence.line])).toEqual([[
    "new",
    "1",
    3,
  ]]);
});

const bomb = Array.from({ length: 300 }, (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`)}]`).join("\n");

test.each([
  [readJson, '{\n"a": 1,\n}', "file:3: not valid JSON: a comma stands before the closing bracket"],
  [readJson, '{\n"token": "hunter2"\n"b": 1}', "file:3: not valid JSON: expected a comma"],
  [readJson, '{\n"a": [', "file:2: not valid JSON: it ends too early"],
  [readJson, "", "file:1: not valid JSON: it is empty"],
  [readJson, "null", "file:1: not valid JSON: the top level should be a table of names and values"],
  [readJson, "\0\x01", "file:1: not valid JSON: it holds binary data"],
  [readJson, "[".repeat(100_000), "nested past the limit of 100 levels"],
  [
    readToml,
    "a = 1\n<<<<<<< ours\nb = 1\n=======\nb = 2\n>>>>>>> theirs\n",
    "file:2: not valid TOML: it has merge-conflict markers",
  ],
  [readToml, "a = 1\nb =\n", "file:2: not valid TOML"],
  [readYaml, `k0: &k0 x\n${bomb}`, "2000"],
  [readXml, "<a>\n<b></a>", "file:2: not valid XML"],
  [readXml, `${"<a>".repeat(200)}${"</a>".repeat(200)}`, "nested past the limit of 100 levels"],
])("a fault names file, line and cause %#", (read, text, message) => {
  const repo = repoWith(text);
  read(repo, "file");
  expect(repo.faultIn("file")).toContain(message);
});

test("XML entities are neither expanded nor fetched", () => {
  const text = '<!DOCTYPE a [<!ENTITY x SYSTEM "other.txt"><!ENTITY y "&x;&x;">]><a>&y;&amp;</a>';
  expect(readXml(repoWith(text), "file").text).toBe("&y;&");
});

test("YAML takes several documents, local tags, merges and repeated keys", () => {
  const text = "spec: 1\n---\nbase: &base { a: 1 }\njob:\n  <<: *base\n  b: !reference [x, y]\n  c: 1\n  c: 2\n";
  expect(readYaml(repoWith(text), "file").get("job")).toEqual({ a: 1, b: ["x", "y"], c: 2 });
});

test("YAML takes a list that continues too far to the left, as CI systems do", () => {
  expect(readYaml(repoWith("a:\n  b: [\n  1,\n  ]\n"), "file").get("a", "b")).toEqual([1]);
});

test("inherited names are not keys, and a wrong type leaves a note", () => {
  const repo = repoWith('{"__proto__": {"a": 1}, "scripts": 5}');
  const doc = readJson(repo, "file");
  expect([doc.get("constructor"), doc.get("a"), doc.get("__proto__", "a"), doc.entries("scripts")]).toEqual([
    undefined,
    undefined,
    1,
    [],
  ]);
  expect(repo.notes()).toEqual(["file:1: scripts should be a table of names and values, and was ignored"]);
});

describe("shell lines", () => {
  const parsed = (text) => parseShell(text).map(({ cwd, env, argv }) => [cwd, env, argv]);

  test("carry folders and variables to the commands they apply to", () => {
    expect(parsed("A=1 a; (cd x && export B='b c' && b) && c > out 2>&1 # d")).toEqual([
      [".", { A: "1" }, ["a"]],
      ["x", { B: "b c" }, ["b"]],
      [".", {}, ["c"]],
    ]);
  });

  test("keep quoted text, substitutions and here-documents out of the commands", () => {
    expect(parsed("a 'b && c' \"$(d; e)\" <<EOF\nf\nEOF\ng \\\n  h").map(([, , argv]) => argv)).toEqual([[
      "a",
      "b && c",
      "$(d; e)",
    ], ["g", "h"]]);
  });

  test("lose their launchers", () => {
    const call = toCall(
      parseShell("uv run --directory api --with x env A=1 python3.12 -m coverage run -m pytest -q")[0],
    );
    expect(call).toMatchObject({ cwd: "api", env: { A: "1" }, program: "pytest", args: ["-q"] });
  });
});

test.each([
  ["^1.2.3", "1.2.3"],
  [">=2.1,<3", "2.1"],
  ["<2", null],
  ["[1.5,2.0)", "1.5"],
  ["1.x || 2", "1"],
  ["==1.0rc1", "1.0rc1"],
  ["github:a/b#1", null],
  ["*", null],
])(
  "the lowest version of %s is %s",
  (range, lowest) => expect(lowestVersion(range)).toBe(lowest),
);

test("secrets are hidden, and the rest of the text is not", () => {
  expect(redactSecrets("https://me:pw@example.test/a API_KEY=abc TZ=UTC")).toBe(
    "https://***@example.test/a API_KEY=*** TZ=UTC",
  );
});
