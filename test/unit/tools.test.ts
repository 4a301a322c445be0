import { describe, expect, test } from "bun:test";
import { PRODUCTS } from "../../detectors/catalog/products.ts";
import { TOPIC_ROWS } from "../../detectors/catalog/topics/all.ts";
import { ECOSYSTEMS } from "../../detectors/ecosystems/all.ts";
import { CATALOG } from "../../detectors/facts/catalog.ts";
import { knownAs } from "../../detectors/register/identity.ts";
import { renderBlock } from "../../scripts/_lib/stack-detect/block.ts";
import { detectOrRefuse } from "../../detectors/stack/report.ts";
import { detectIn, inMemory } from "../support/trees.ts";

const app = (more = {}) => ({ "package.json": { name: "app", ...more }, "src/index.js": "" });

async function toolsIn(files) {
  return Object.fromEntries((await detectIn(files)).tools.map(({ id, version }) => [id, version]));
}

describe("the catalog", () => {
  const ecosystemsOf = ({ packages, shipped }) => Object.keys({ ...packages, ...shipped });

  test("has at least 550 technologies", () => {
    expect(CATALOG.size).toBeGreaterThanOrEqual(550);
  });

  test("a topic's row shares its id only to add other ecosystems", () => {
    const repeated = TOPIC_ROWS.filter((row) =>
      CATALOG.get(row.id).some((other) =>
        other !== row && (TOPIC_ROWS.includes(other) || other.name !== row.name || ecosystemsOf(row).length === 0 ||
          ecosystemsOf(other).some((ecosystem) => ecosystemsOf(row).includes(ecosystem)))
      )
    );
    expect(repeated.map(({ id }) => id)).toEqual([]);
  });

  test("no topic's row is another row under a new id", () => {
    const all = [...CATALOG.values()].flat();
    const twins = TOPIC_ROWS.filter((row) => all.some(({ id, name }) => id !== row.id && name === row.name));
    expect(twins.map(({ id }) => id)).toEqual([]);
  });

  test("every topic's row can be found, in ecosystems that exist", () => {
    const isUnfindable = (row) => !(row.packages || row.shipped || row.files || row.programs || row.images);
    expect(TOPIC_ROWS.filter(isUnfindable)).toEqual([]);
    expect(ECOSYSTEMS.map(({ id }) => id)).toEqual(
      expect.arrayContaining([...new Set(TOPIC_ROWS.flatMap(ecosystemsOf))]),
    );
  });

  test("a register knows only the topics' rows that are named for it", () => {
    expect(PRODUCTS.filter(({ id }) => !CATALOG.has(id))).toEqual([]);
    expect(knownAs("React Router").own).toEqual({ node: ["react-router", "react-router-dom"] });
    expect(knownAs("Sentry").own).toEqual({ node: ["@sentry/*"], python: ["sentry-sdk"] });
    expect(knownAs("Kafka")).toBeNull();
  });
});

describe("tools", () => {
  test("come from packages, files, hooks, CI and images", async () => {
    const { tools } = await detectIn({
      ...app({ packageManager: "pnpm@9.1.0", dependencies: { "react-router": "^7.1.0", kafkajs: "2.2.4" } }),
      ".changeset/config.json": {},
      "deploy/chart/Chart.yaml": "name: app\n",
      ".pre-commit-config.yaml": "repos:\n  - repo: local\n    hooks:\n      - id: codespell\n",
      ".github/workflows/ci.yml":
        "jobs:\n  test:\n    steps:\n      - uses: crate-ci/typos@v1\n      - run: yamllint .\n",
      "compose.yaml": "services:\n  db:\n    image: clickhouse/clickhouse-server:${TAG:-24.3}-alpine\n",
    });
    expect(tools.map(({ id, category, version }) => `${id} ${category} ${version}`)).toEqual([
      "changesets release null",
      "clickhouse service 24.3",
      "codespell linter null",
      "docker-compose container null",
      "github-actions ci null",
      "helm container null",
      "kafka service null",
      "pnpm package-manager 9.1.0",
      "pre-commit git-hooks null",
      "react-router framework 7.1.0",
      "typos linter null",
      "yamllint linter null",
    ]);
  });

  test("a version is the lockfile's, and never a plugin's, a client's or an open range's", async () => {
    const tools = await toolsIn({
      ...app({
        dependencies: { zod: "^3.0.0", pg: "8.11.0", rxjs: ">=6", "@sentry/cli": "2.0.0" },
        devDependencies: { "@vitejs/plugin-react": "4.2.0" },
      }),
      "package-lock.json": { lockfileVersion: 3, packages: { "node_modules/zod": { version: "3.23.8" } } },
      "compose.yaml": "services:\n  db:\n    image: postgis/postgis:16-3.4\n",
    });
    expect(tools).toMatchObject({ zod: "3.23.8", postgres: null, rxjs: null, sentry: null, react: null });
  });

  test("fixtures, examples and data show nothing, and a docs site only its generator", async () => {
    const stray = { dependencies: { zod: "3.0.0" }, devDependencies: { knip: "5.0.0", chai: "4.0.0" } };
    const tools = await toolsIn({
      ...app({ devDependencies: { kafkajs: "2.2.4" } }),
      "examples/a/package.json": stray,
      "examples/a/compose.yaml": "services:\n  db:\n    image: redis:7\n",
      "examples/a/.github/dependabot.yml": "",
      "test/fixtures/a/package.json": stray,
      "e2e/broken-config/package.json": stray,
      "registry/fly.toml": "",
      "website/package.json": { dependencies: { "@docusaurus/core": "3.5.0", zod: "3.0.0" } },
    });
    expect(tools).toEqual({ docusaurus: "3.5.0", npm: null });
  });

  test("do not lengthen the block", async () => {
    const blockOf = async (files) => renderBlock((await detectOrRefuse(inMemory(files))).stack);
    expect(await blockOf({ ...app({ dependencies: { zod: "3.0.0", kafkajs: "2.2.4" } }), "renovate.json": {} }))
      .toBe(await blockOf(app()));
  });
});
