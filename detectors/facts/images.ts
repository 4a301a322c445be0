// The container images that Compose files and CI name.
import type { Repo } from "../core/repo.ts";

export interface Image {
  /** Without registry or owner. */
  readonly name: string;
  /** The number that its tag starts with. */
  readonly version: string | null;
}

const IMAGE_LINE = /^[ \t]{0,40}image: {1,9}["']?([^\s"'#]{1,300})/gm;
const VARIABLE_WITH_DEFAULT = /\$\{\w+:?-([^{}]*)\}/g;

export function imagesIn(repo: Repo, file: string): Image[] {
  return [...(repo.text(file) ?? "").matchAll(IMAGE_LINE)].map(([, written]) => {
    const reference = written.replace(VARIABLE_WITH_DEFAULT, "$1").split("@")[0];
    const [name, tag = ""] = reference.slice(reference.lastIndexOf("/") + 1).split(":");
    return { name, version: /^v?(\d+(?:\.\d+)*)(?:$|-)/.exec(tag)?.[1] ?? null };
  });
}
