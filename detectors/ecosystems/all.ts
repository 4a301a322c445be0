import { compareText } from "../core/lists.ts";
import type { Ecosystem } from "./ecosystem.ts";
import * as registry from "./registry.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = Object.values(registry).sort((a, b) => compareText(a.id, b.id));
