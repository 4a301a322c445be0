const ESCAPES: Readonly<Record<string, string>> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Without `-z`, git puts an unusual name in quotes and spells its bytes in octal. */
function unquoted(line: string): string {
  if (line.length < 3 || !line.startsWith('"') || !line.endsWith('"')) return line;
  const decoded = (octets: string): string =>
    new TextDecoder().decode(Uint8Array.from(octets.split("\\").slice(1), (octal) => parseInt(octal, 8)));
  return line.slice(1, -1).replace(
    /((?:\\[0-7]{3})+)|\\(.)/g,
    (_, octets?: string, letter: string = "") => octets ? decoded(octets) : ESCAPES[letter] ?? letter,
  );
}

/** The paths in a list that is NUL-separated, or has one on each line. */
export function pathsIn(list: string): string[] {
  if (list.includes("\0")) return list.split("\0").filter((path) => path.trim() !== "");
  return list.split(/\r\n?|\n/).filter((line) => line.trim() !== "").map(unquoted);
}
