// Every file of every fixture, saved the ways people save them, and some with the commonest damage.
import { describe, expect, test } from "bun:test";
import { citedIn, everything, TREES } from "../support/every-answer.ts";
import { FORMAT_SAMPLES } from "../support/format-samples.ts";

const ENCODINGS = {
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "a byte-order mark": (text) => `\ufeff${text}`,
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

test.each(FORMAT_SAMPLES)("the sample of %s is read with no note", async (_, files) => {
  expect((await everything(files)).report.notes).toEqual([]);
});

function withEdit(name, path, edit) {
  const files = TREES.get(name);
  return { ...files, [path]: edit(files[path]) };
}

test.each([
  ["autotools-library", "Makefile.am"],
  ["bazel-java", "javatests/shop/BUILD.bazel"],
  ["erlang-rebar3", "rebar.config"],
  ["meson-library", "meson.build"],
  ["meson-library", "meson.options"],
  ["nox", "noxfile.py"],
  ["perl-cpanfile", "cpanfile"],
  ["r-package", "DESCRIPTION"],
  ["scala-mill", "build.mill"],
  ["scala-sbt", "build.sbt"],
  ["terraform-module", "versions.tf"],
  ["zig-library", "build.zig"],
])("%s gives the same answers when %s is aligned with tabs", async (name, path) => {
  const align = (text) => text.replace(/("[^"\n]*"|'[^'\n]*')|(?<=\S) (?=\S)/g, (_, string) => string ?? "\t\t");
  expect(await everything(withEdit(name, path, align))).toEqual(await everything(TREES.get(name)));
});

test.each([
  ["bazel-java", "javatests/shop/BUILD.bazel"],
  ["cmake-library", "CMakeLists.txt"],
  ["erlang-rebar3", "rebar.config"],
  ["lua-rock", "shop-dev-1.rockspec"],
  ["meson-library", "meson.options"],
  ["nox", "noxfile.py"],
  ["scala-sbt", "build.sbt"],
  ["swift-package", "Package.swift"],
])("%s gets a note when %s is cut short", async (name, path) => {
  const { report } = await everything(withEdit(name, path, (text) => text.replace(/[)}][^)}]*$/, "")));
  expect(report.notes).toEqual([expect.stringMatching(`^${path}:\\d+: it seems cut short`)]);
});

test("a quote inside a string's code is no sign that a file is cut short", async () => {
  const { report } = await everything(
    withEdit("scala-mill", "build.mill", (text) => `${text}val id = f(s"\${'"'}")\n`),
  );
  expect(report.notes).toEqual([]);
});

test.each([
  ["bazel-java", ".bazelversion"],
  ["pins", ".nvmrc"],
  ["pins", ".tool-versions"],
  ["rake", "Rakefile"],
])("%s gets a note when %s is in a merge conflict", async (name, path) => {
  const { report } = await everything(withEdit(name, path, (text) => `<<<<<<< a\n${text}=======\n>>>>>>> b\n`));
  expect(report.notes).toEqual([`${path}:1: not valid text: it has merge-conflict markers`]);
});

const NO_TEXT = { toString: 1 };

test.each([
  ["moon", "moon.yml", { tasks: { test: { command: NO_TEXT, args: [NO_TEXT], env: { A: NO_TEXT } } } }],
  ["moon", ".moon/workspace.yml", { projects: { app: NO_TEXT } }],
  ["make", ".github/workflows/ci.yml", { jobs: { test: { if: NO_TEXT, steps: [{ run: "make test" }] } } }],
  ["cmake-library", "CMakePresets.json", {
    configurePresets: [{ name: NO_TEXT }, { name: "dev", generator: NO_TEXT, cacheVariables: { A: NO_TEXT } }],
  }],
])("%s still has a test command when %s has tables in the place of text", async (name, path, content) => {
  const { report } = await everything(withEdit(name, path, () => content));
  expect(report.test_cmd).toMatch(/^(?:go test|make test|cmake) ?/);
});

describe.each([...TREES])("%s", (_, files) => {
  test.each(Object.keys(ENCODINGS))("gives the same answers with %s", async (name) => {
    // A script that starts with anything but `#!` is no longer a program.
    const saved = Object.entries(files).map((
      [path, text],
    ) => [path, text.startsWith("#!") ? text : ENCODINGS[name](text)]);
    expect(await everything(Object.fromEntries(saved))).toEqual(await everything(files));
  });

  test("cites lines that hold what they are cited for", async () => {
    const found = await everything(files);
    const textAt = ({ file, line }) => files[file].split("\n")[line - 1].toLowerCase();
    for (const evidence of citedIn(found).filter(({ line }) => line)) expect(textAt(evidence).trim()).not.toBe("");
    for (const { dependency, version } of found.dependencies) {
      // A catalog's alias spells a name its own way, so one of the name's words has to do.
      const nameWords = dependency.name.toLowerCase().split(/[^a-z\d]+/).filter(Boolean);
      const { evidence } = dependency;
      if (evidence.line) expect(nameWords.some((word) => textAt(evidence).includes(word)), dependency.name).toBe(true);
      if (version?.locked) {
        expect(version.evidence.some((cited) => textAt(cited).includes(version.value.toLowerCase())), dependency.name)
          .toBe(true);
      }
    }
    for (const { evidence, ...answers } of found.report.projects) {
      for (const [key, text] of Object.entries(answers)) {
        if (text?.length > 0 && !["path", "stack", "role"].includes(key)) {
          expect(evidence[key]?.length, key).toBeGreaterThan(0);
        }
        const script = /\b(?:run|task|make|just) (?!-)([\w:-]+)$/.exec(text)?.[1];
        const cited = evidence[key]?.filter(({ line }) => line) ?? [];
        if (script && cited.length > 0) {
          expect(cited.map(textAt).join("\n"), text).toContain(script.split(":").at(-1).toLowerCase());
        }
      }
    }
  });
});
