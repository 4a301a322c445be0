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

const ANSWERS: Schema = {
  ...Object.fromEntries(TEXT_ANSWERS.map((key) => [key, TEXT])),
  ...Object.fromEntries(ALL_KINDS.map((kind) => [keyOf(kind), { description: KINDS[kind].description, ...TEXT }])),
  ...Object.fromEntries(LIST_ANSWERS.map((key) => [key, LIST])),
  primary_stack: STACK,
  runtimes: { description: "Each runtime's pin as written, else its declared range", ...mapOf(STRING) },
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

/** Output: every key is there unless it is `optional`, and later releases may add more. */
function output(properties: Schema, ...optional: string[]): Schema {
  return { type: "object", required: Object.keys(properties).filter((key) => !optional.includes(key)), properties };
}

/** Input: any key may be left out, and no other is taken. */
function input(properties: Schema): Schema {
  return { type: "object", additionalProperties: false, properties: { $schema: true, $comment: true, ...properties } };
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
