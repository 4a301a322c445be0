// Gleam. One program does every job, and its test runner cannot be given a file or a name.
import type { Tool } from "../commands/tool.ts";
import type { Dependency } from "../core/manifest.ts";
import { dirname } from "../core/paths.ts";
import { type Doc, isTable } from "../formats/document.ts";
import type { Ecosystem, Unit } from "./ecosystem.ts";

const TARGET = { valued: ["--target", "-t", "--runtime"] };
const FORMAT = { call: ["gleam", "format"], flags: { switches: ["--check"] }, select: { endings: [".gleam"] } };

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "gleam", name: "Gleam", category: "package-manager", jobs: {
    install: { call: ["gleam", "deps", "download"] },
    build: { call: ["gleam", "build"], flags: TARGET },
    typecheck: { call: ["gleam", "check"], flags: TARGET },
  } },
  { id: "gleeunit", name: "gleeunit", category: "test-runner", packages: { gleam: ["gleeunit"] }, jobs: {
    test: { call: ["gleam", "test"], flags: TARGET },
  } },
  { id: "gleam-format", name: "gleam format", category: "formatter", isBuiltIn: true, jobs: {
    format: { ...FORMAT, unless: ["--check"] },
    lint: { ...FORMAT, needs: ["--check"], isMinor: true },
  } },
];

function readUnit(file: string, doc: Doc): Unit {
  const declaredIn = (table: string, scope: Dependency["scope"]): Dependency[] =>
    doc.entries(table).map(([name, value]) => (
      {
        name,
        scope,
        range: doc.string(table, name),
        internal: isTable(value) && "path" in value,
        evidence: doc.cite(table, name),
      }
    ));
  const range = doc.string("gleam");
  return {
    path: dirname(file),
    name: doc.string("name"),
    manifests: [file],
    dependencies: [
      ...declaredIn("dependencies", "runtime"),
      ...["dev-dependencies", "dev_dependencies"].flatMap((table) => declaredIn(table, "dev")),
    ],
    runtimes: range ? [{ runtime: "gleam", range, evidence: doc.cite("gleam") }] : [],
  };
}

export const gleam: Ecosystem = {
  id: "gleam",
  page: "others",
  languages: ["gleam"],
  manifests: /^gleam\.toml$/,
  tools: TOOLS,
  async read(repo, manifests) {
    const { readToml } = await import("../formats/toml.ts");
    return manifests.map((file) => readUnit(file, readToml(repo, file)));
  },
};
