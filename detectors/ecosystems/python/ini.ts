// configparser's syntax, for setup.cfg, tox.ini, pytest.ini and alembic.ini.
import type { Repo } from "../../core/repo.ts";
import { deepestLine, type Doc, documentReader, type Key } from "../../formats/document.ts";

type Section = Record<string, string[]>;

/** Every value is the list of its lines, so that each can be cited. As in tox, a closing backslash joins two. */
function scan(text: string): { sections: Record<string, Section>; lines: Map<string, number> } {
  const sections: Record<string, Section> = Object.create(null);
  const lines = new Map<string, number>();
  let [section, key, keyIndent, continues] = ["", "", 0, false];
  const add = (value: string, line: number): void => {
    const values = sections[section][key];
    const [last, text] = [values.length - 1, value.replace(/\\$/, "")];
    if (continues && last >= 0) values[last] += ` ${text}`;
    else if (text) lines.set([section, key, values.push(text) - 1].join("\0"), line);
    continues = text !== value;
  };
  text.split("\n").forEach((whole, index) => {
    const [content, indent] = [whole.trim(), whole.search(/\S/)];
    if (content === "" || content[0] === "#" || content[0] === ";") return;
    if (key && indent > keyIndent) return add(content, index + 1);
    const separator = content.search(/[=:]/);
    if (content[0] === "[" && content.includes("]")) {
      [section, key] = [content.slice(1, content.indexOf("]")).trim(), ""];
      sections[section] ??= Object.create(null);
      lines.set(section, index + 1);
    } else if (section && separator > 0) {
      [key, keyIndent] = [content.slice(0, separator).trim().toLowerCase(), indent];
      sections[section][key] = [];
      lines.set(`${section}\0${key}`, index + 1);
      add(content.slice(separator + 1).trim(), index + 1);
    }
  });
  return { sections, lines };
}

export const readIni: (repo: Repo, file: string) => Doc = documentReader({
  name: "INI",
  parse: (text) => scan(text).sections,
  locator(text) {
    const { lines } = scan(text);
    return (path: readonly Key[]) => deepestLine(lines, path);
  },
});
