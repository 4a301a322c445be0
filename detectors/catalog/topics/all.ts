// The technologies that are only reported. Only the JSON report and assess-stack load this.
import { inCategory, type Listed } from "../technology.ts";
import { CHECKS } from "./checks.ts";
import { LIBRARIES } from "./libraries.ts";
import { OPERATIONS } from "./operations.ts";
import { WORKFLOW } from "./workflow.ts";

export const TOPIC_ROWS: readonly Listed[] = [CHECKS, LIBRARIES, OPERATIONS, WORKFLOW].flatMap((topic) =>
  Object.entries(topic).flatMap(([category, rows]) => inCategory(category, rows))
);
