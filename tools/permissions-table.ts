// Writes the table of permissions in docs/install.md from scripts.ts. Run it with `deno task docs`.
import { conditionOf } from "../scripts/_lib/help.ts";
import { permissionFlags, SCRIPTS } from "../scripts/_lib/scripts.ts";

export const TABLE = /(?<=<!-- BEGIN PERMISSIONS -->\n\n)[^]*(?=\n\n<!-- END PERMISSIONS -->)/;

export function permissionsTable(): string {
  const rows = Object.entries(SCRIPTS).flatMap(([name, { grants }]) =>
    grants.map((grant, index) => [
      index === 0 ? `\`${name}\`` : "",
      `\`${permissionFlags([grant])}\``,
      conditionOf(grant).replace(/--[\w-]+/g, "`$&`"),
    ])
  );
  const lines = [["Script", "Permission", "Needed"], ["---", "---", "---"], ...rows];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

if (import.meta.main) {
  const page = "docs/install.md";
  Deno.writeTextFileSync(page, Deno.readTextFileSync(page).replace(TABLE, permissionsTable));
}
