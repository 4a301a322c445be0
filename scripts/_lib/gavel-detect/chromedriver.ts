import { isGranted } from "../exit.ts";

function isProgram(path: string): boolean {
  try {
    const { isFile, mode } = Deno.statSync(path);
    return isFile && (Deno.build.os === "windows" || ((mode ?? 0) & 0o111) !== 0);
  } catch {
    return false;
  }
}

/** Looks for the file and never runs it. Null when PATH, or a folder that might hold it, may not be read. */
export function chromedriverOnPath(): boolean | null {
  if (!isGranted("env", "PATH")) return null;
  const [separator, name] = Deno.build.os === "windows" ? [";", "chromedriver.exe"] : [":", "chromedriver"];
  const paths = (Deno.env.get("PATH") ?? "").split(separator).filter(Boolean).map((folder) => `${folder}/${name}`);
  const readable = paths.filter((path) => isGranted("read", path));
  return readable.some(isProgram) || (readable.length === paths.length ? false : null);
}
