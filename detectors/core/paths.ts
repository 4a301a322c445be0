// Paths are relative to the scanned folder, use "/" and have no trailing slash. The folder itself is ".".

/** Joins and normalises. An absolute part starts afresh; leading ".." segments are kept. */
export function join(...parts: string[]): string {
  let segments: string[] = [];
  let absolute = false;
  for (const part of parts) {
    if (part.startsWith("/")) [segments, absolute] = [[], true];
    for (const segment of part.split("/")) {
      if (segment === "" || segment === ".") continue;
      if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
      else segments.push(segment);
    }
  }
  return absolute ? `/${segments.join("/")}` : segments.join("/") || ".";
}

/** `join` for a normal folder and a plain name, cheap enough for the walk. */
export function child(folder: string, name: string): string {
  return folder === "." ? name : `${folder}/${name}`;
}

export function dirname(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash) || "/";
}

export function basename(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The last extension with its dot, or "". A leading dot is not an extension. */
export function extension(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot) : "";
}

export function segmentsOf(path: string): string[] {
  return path === "." ? [] : path.split("/");
}

export function depthOf(path: string): number {
  return segmentsOf(path).length;
}

export function isOutside(path: string): boolean {
  return path === ".." || path.startsWith("../") || path.startsWith("/");
}

/** Whether `path` is `folder` or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  return folder === "." ? !isOutside(path) : path === folder || path.startsWith(`${folder}/`);
}

/** The way from a folder to a path. `from` must not lie further above the scanned folder than `to`. */
export function relative(from: string, to: string): string {
  const [start, end] = [segmentsOf(from), segmentsOf(to)];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).map(() => ".."), ...end.slice(shared)].join("/") || ".";
}

/** A folder and each of its parents, nearest first, ending with ".". */
export function selfAndParents(folder: string): string[] {
  const chain = [folder];
  while (folder !== "." && !isOutside(folder)) chain.push(folder = dirname(folder));
  return chain;
}
