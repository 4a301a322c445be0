// Every technology of the catalog that the product uses.
import { DATABASES } from "../catalog/databases.ts";
import { compareText } from "../core/lists.ts";
import { TOOLS } from "../ecosystems/all.ts";
import type { Context } from "../ecosystems/ecosystem.ts";
import { productTechnologies } from "./technologies.ts";

export interface ToolReport {
  id: string;
  name: string;
  category: string;
  version: string | null;
}

export function productTools(context: Context): ToolReport[] {
  const found = new Set(Object.values(productTechnologies(context)).flat().map(({ value }) => value));
  const rows = [...TOOLS, ...DATABASES.map((row) => ({ ...row, category: "database" }))];
  return [...new Map(rows.filter(({ id }) => found.has(id)).map((row) => [row.id, row])).values()]
    .map(({ id, name, category }) => ({ id, name, category, version: null }))
    .sort((a, b) => compareText(a.id, b.id));
}
