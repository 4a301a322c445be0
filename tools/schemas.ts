// Writes the two schemas that list the kinds of command. Run it with `deno task docs`.
import { ALL_KINDS, keyOf, KINDS } from "../detectors/commands/kinds.ts";
import { LIST_ANSWERS, LIST_DETAILS, ROLES, TEXT_ANSWERS, TEXT_DETAILS } from "../detectors/projects/overrides.ts";

type Schema = Record<string, unknown>;

const DIALECT = "https://json-schema.org/draft/2020-12/schema";
const [TEXT, LIST, STACK] = ["text", "list", "stack"].map((name) => ({ $ref: `#/$defs/${name}` }));
const STRING = { type: "string" };

const SHARED_DEFS = {
  text: { type: ["string", "null"] },
  list: { type: "array", items: STRING },
  stack: {
    description: "An id from docs/detected.md. Later releases add more",
    type: "string",
    pattern: "^[a-z][a-z-]*$",
  },
};

/** What a key's name does not say. The kinds of command describe themselves. */
const DESCRIPTIONS: Readonly<Record<string, string>> = {
  test_single_cmd: "A prefix that runs one test file. After a `cd`, the path is relative to that folder",
  test_single_takes: "What follows test_single_cmd",
  test_name_cmd: "Runs one test, with <name> and, where needed, <file> in place",
  test_patterns: "From the runner's configuration, or the pattern that most tests follow",
  test_needs: "CI's services and earlier steps, the env file to copy, and the command that starts the services",
  migration_pattern: "How most of the migrations are named",
  generated_paths: "Tracked files that a generator owns",
  runtimes: "Each runtime's pin as written, else its declared range",
  docker_compose: "The form that primary-stack recorded, if there is a Compose file",
  tools: "Every known technology of the product",
  basis: "Each command's strongest support: .stackprint.json, a guide, CI, a task, or only our own default",
  doubts: "Reasons why a person should read this report",
  evidence: "The files and lines behind each answer",
  notes: "What could not be read, and limits that were met",
};

const ANSWERS: Schema = {
  ...Object.fromEntries(TEXT_ANSWERS.map((key) => [key, TEXT])),
  ...Object.fromEntries(ALL_KINDS.map((kind) => [keyOf(kind), { description: KINDS[kind].description, ...TEXT }])),
  ...Object.fromEntries(LIST_ANSWERS.map((key) => [key, LIST])),
  primary_stack: STACK,
  runtimes: mapOf(STRING),
};
const DETAILS: Schema = {
  ...Object.fromEntries(TEXT_DETAILS.map((key) => [key, TEXT])),
  ...Object.fromEntries(LIST_DETAILS.map((key) => [key, LIST])),
};
const TEST_NEEDS: Schema = { services: LIST, steps: LIST, env_file: TEXT, start_cmd: TEXT };

function mapOf(values: Schema): Schema {
  return { type: "object", additionalProperties: values };
}

function listOf(items: Schema): Schema {
  return { type: "array", items };
}

function described(properties: Schema): Schema {
  return Object.fromEntries(
    Object.entries(properties).map(([key, schema]) => [
      key,
      key in DESCRIPTIONS ? { description: DESCRIPTIONS[key], ...schema as Schema } : schema,
    ]),
  );
}

/** Output: every key is there unless it is `optional`, and later releases may add more. */
function output(properties: Schema, ...optional: string[]): Schema {
  const required = Object.keys(properties).filter((key) => !optional.includes(key));
  return { type: "object", required, properties: described(properties) };
}

/** Input: any key may be left out, and no other is taken. */
function input(properties: Schema): Schema {
  const allowed = { $schema: true, $comment: true, ...described(properties) };
  return { type: "object", additionalProperties: false, properties: allowed };
}

function reportSchema(): Schema {
  const withAnswers = (properties: Schema): Schema => ({ allOf: [{ $ref: "#/$defs/answers" }], ...output(properties) });
  return {
    $schema: DIALECT,
    title: "stack-detect --json",
    oneOf: [
      withAnswers({
        status: { const: "OK" },
        ...DETAILS,
        test_needs: output(TEST_NEEDS),
        docker_compose: { enum: ["docker compose", "docker-compose", "", null] },
        tools: listOf(output({ id: STRING, name: STRING, category: STRING, version: TEXT })),
        doubts: LIST,
        projects: listOf(withAnswers({ path: STRING, stack: STACK, role: { enum: ROLES } })),
        notes: LIST,
      }),
      output({ status: { const: "NO_STACK" }, reason: STRING, notes: LIST }, "notes"),
    ],
    $defs: {
      ...SHARED_DEFS,
      answers: output({
        ...ANSWERS,
        basis: mapOf({ enum: ["override", "guide", "ci", "task", "default"] }),
        evidence: mapOf(listOf(output({ file: STRING, line: { type: "integer", minimum: 1 } }, "line"))),
      }),
    },
  };
}

function settingsSchema(): Schema {
  const settable = { ...ANSWERS, ...DETAILS, test_needs: input(TEST_NEEDS) };
  return {
    $schema: DIALECT,
    title: ".stackprint.json",
    ...input({
      ...settable,
      ignore: { description: "Paths that no script looks at, written as in .gitignore, with {a,b} as well", ...LIST },
      projects: { description: "By folder", ...mapOf(input({ ...settable, role: { enum: ROLES } })) },
    }),
    $defs: SHARED_DEFS,
  };
}

export const GENERATED_SCHEMAS: Readonly<Record<string, Schema>> = {
  "stack-detect": reportSchema(),
  "stackprint-config": settingsSchema(),
};

if (import.meta.main) {
  for (const [name, schema] of Object.entries(GENERATED_SCHEMAS)) {
    Deno.writeTextFileSync(`schemas/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
  }
}
