// The whole catalog, gathered from the ecosystems and from the tables that span them.
import { CI_SYSTEMS } from "../catalog/ci.ts";
import { DATABASES } from "../catalog/databases.ts";
import { GENERATORS } from "../catalog/generators.ts";
import { inCategory, type Listed } from "../catalog/technology.ts";
import { TOPIC_ROWS } from "../catalog/topics/all.ts";
import { groupBy } from "../core/lists.ts";
import { TOOLS } from "../ecosystems/all.ts";

/** A technology that several ecosystems run has a row in each. */
export const CATALOG_ROWS: readonly Listed[] = [
  ...inCategory("database", DATABASES),
  ...TOPIC_ROWS,
  ...TOOLS,
  ...inCategory("code-generator", GENERATORS),
  ...inCategory("ci", CI_SYSTEMS),
];

/** The rows of each id. The first gives the name and the category. */
export const CATALOG: ReadonlyMap<string, readonly Listed[]> = groupBy(CATALOG_ROWS, ({ id }) => id);
