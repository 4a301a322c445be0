// Generated trees for the benchmark.

function write(path: string, content: unknown): void {
  Deno.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true });
  Deno.writeTextFileSync(path, typeof content === "string" ? content : JSON.stringify(content, null, 2));
}

const FILES_PER_PACKAGE = 500;
const FILES_PER_FOLDER = 20;

/** A pnpm workspace of TypeScript packages, a fifth of whose files are tests. */
export function monorepo(root: string, files: number): string {
  write(`${root}/.git/HEAD`, "ref: refs/heads/main\n");
  write(`${root}/.gitignore`, "node_modules\ndist/\ncoverage\n*.log\n.env*\n");
  write(`${root}/pnpm-workspace.yaml`, "packages:\n  - packages/*\n");
  write(`${root}/pnpm-lock.yaml`, "lockfileVersion: '9.0'\n");
  write(`${root}/package.json`, { name: "root", scripts: { test: "pnpm -r test", build: "pnpm -r build" } });
  for (let index = 0; index < files / FILES_PER_PACKAGE; index++) {
    const folder = `${root}/packages/p${index}`;
    write(`${folder}/tsconfig.json`, { include: ["src"] });
    write(`${folder}/package.json`, {
      name: `p${index}`,
      scripts: { build: "tsc", lint: "eslint src", test: "vitest run" },
      dependencies: { express: "^4.21.0", zod: "^3.23.0" },
      devDependencies: { eslint: "^9.0.0", typescript: "^5.6.0", vitest: "^3.0.0" },
    });
    for (let file = 2; file < FILES_PER_PACKAGE; file++) {
      write(`${folder}/src/m${Math.floor(file / FILES_PER_FOLDER)}/f${file}${file % 5 === 0 ? ".test" : ""}.ts`, "");
    }
  }
  return root;
}

/** A Playwright project whose version stands at the very end of a 20 MB package-lock.json. */
export function largeLockfile(root: string): string {
  const entry = { version: "1.0.0", integrity: `sha512-${"A".repeat(88)}`, dependencies: { a: "^1.0.0", b: "^2.0.0" } };
  const filler = Array.from({ length: 78_000 }, (_, index) => [`node_modules/filler-${index}`, entry]);
  const packages = Object.fromEntries([...filler, ["node_modules/@playwright/test", { version: "1.55.1" }]]);
  write(`${root}/package.json`, { devDependencies: { "@playwright/test": "^1.50.0" } });
  write(`${root}/package-lock.json`, { lockfileVersion: 3, packages });
  return root;
}
