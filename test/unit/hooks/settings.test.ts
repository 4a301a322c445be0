import { describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseJsonc } from "../../../detectors/libs/npm/jsonc.ts";
import { adapterFor, isOurAdapter } from "../../../scripts/_lib/vendor/adapters.ts";
import { withHooks, withoutHooks } from "../../../scripts/_lib/vendor/hook-settings.ts";
import { withoutValue } from "../../../scripts/_lib/vendor/json-edit.ts";
import { SET_UPS } from "../../../scripts/_lib/vendor/set-ups.ts";
import { ROOT } from "../../support/trees.ts";

const DEST = ".agents/skills";

function edit(change, text, agent = "claude", destination = DEST) {
  const notes = [];
  return { text: change(text, { agent, setUp: SET_UPS[agent], destination, note: (note) => notes.push(note) }), notes };
}
const add = (...args) => edit(withHooks, ...args).text;
const remove = (...args) => edit(withoutHooks, ...args).text;

const own = { matcher: "Bash", hooks: [{ type: "command", command: "./audit.sh" }] };
const settings = { permissions: { allow: ["Bash(ls)"] }, hooks: { PreToolUse: [own], Stop: [] }, 10: "a", 9: "b" };

/** Whether the old text is still there, character for character, with only insertions. */
const onlyInserts = (before, after) => [...after].reduce((at, one) => at + (before[at] === one), 0) === before.length;

describe("adding", () => {
  test.each([
    ["two spaces", `${JSON.stringify(settings, null, 2)}\n`],
    ["tabs and CRLF", JSON.stringify(settings, null, "\t").replaceAll("\n", "\r\n")],
    ["one line", JSON.stringify(settings)],
    ["values that do not survive parsing", '{"big":12345678901234567890,"b":"\\u00e9 //","__proto__":{},"a":1.0}'],
    ["an empty object", "{}"],
    ["empty lists", '{"hooks":{"SessionStart":[],"PreToolUse":[]}}'],
  ])("keeps every byte of %s", (_, before) => {
    const after = add(before);
    expect(onlyInserts(before, after)).toBe(true);
    const { hooks, ...rest } = JSON.parse(after);
    const { hooks: oldHooks, ...oldRest } = JSON.parse(before);
    expect(rest).toEqual(oldRest);
    expect(hooks.PreToolUse.slice(0, -1)).toEqual(oldHooks?.PreToolUse ?? []);
    expect([hooks.SessionStart.length, hooks.SubagentStart.length]).toEqual([1, 1]);
    expect(edit(withHooks, after)).toEqual({ text: after, notes: [] });
  });

  test.each([[2, "\n"], ["\t", "\r\n"]])("follows the file's layout: %j, %j", (indent, ending) => {
    const layOut = (value) => JSON.stringify(value, null, indent).replaceAll("\n", ending);
    const after = add(layOut(settings));
    expect(after).toBe(layOut(JSON.parse(after)));
  });

  test("keeps the comments that Gemini CLI allows, names its hooks, and uses no variable that it would expand", () => {
    const before = '{\n  /* look } */\n  "theme": "dark" // mine, "ok"\n}\n';
    const after = add(before, "gemini");
    expect(after).toContain('"theme": "dark", // mine, "ok"\n');
    expect(onlyInserts(before, after)).toBe(true);
    expect(parseJsonc(after).hooks.BeforeTool[0].hooks[0].name).toBe("command-guard");
    expect(after).not.toMatch(/\$[\w{]/);
  });

  test("gives Cursor's file its version, unless it has one", () => {
    expect(JSON.parse(add(null, "cursor")).version).toBe(1);
    expect(JSON.parse(add('{"version":2}', "cursor")).version).toBe(2);
  });

  test.each(["claude", "gemini", "copilot"])("repoints the hooks of %s when DEST changes", (agent) => {
    expect(add(add(null, agent, `it's "$here"`), agent)).toBe(add(null, agent));
  });

  test.each([
    ['{\n  "model": "x",\n}\n', ":3: "],
    ["{ // comment\n}", ":1: comments"],
    ["[]", ":1: the top level should be an object"],
    ['{\n  "hooks": []\n}', ":2: hooks should be an object"],
    ['{"hooks":{"PreToolUse":{}}}', ":1: hooks.PreToolUse should be a list"],
  ])("refuses %j with its line", (text, message) => {
    expect(() => add(text)).toThrow(`.claude/settings.json${message}`);
  });
});

describe("a line that is not wholly ours", () => {
  const withStartUp = (command) => JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ command }] }] } });
  const commandsOf = (text) => JSON.parse(text).hooks.SessionStart.map(({ hooks }) => hooks[0].command);
  const script = ".claude/skills/stack-detect/scripts/stack-detect.js";

  test("is kept, with a note, and gets no twin", () => {
    const line = `./my-setup.sh && deno run -R ${script} --hook claude`;
    const { text, notes } = edit(withHooks, withStartUp(line));
    expect(commandsOf(text)).toEqual([line]);
    expect(notes).toEqual([expect.stringMatching(/SessionStart hook .* edited.* delete that hook/)]);
  });

  test("gets ours beside it if it does another job", () => {
    const line = `./my-setup.sh && deno run -RW ${script}`;
    expect(commandsOf(add(withStartUp(line)))).toEqual([line, expect.stringContaining("--hook claude")]);
  });

  test("is not removed", () => {
    const edited = add(null).replace("--hook claude", "--hook claude --agent Claude");
    const { text, notes } = edit(withoutHooks, edited);
    expect(JSON.parse(text)).toEqual({ hooks: { SessionStart: JSON.parse(edited).hooks.SessionStart } });
    expect(notes).toEqual([expect.stringContaining("remove it by hand")]);
  });
});

describe.each(["claude", "codex", "gemini", "cursor"])("the settings that the first release wrote for %s", (agent) => {
  const released = readFileSync(join(ROOT, "fixtures/released/vendored", SET_UPS[agent].file), "utf8");

  test("are upgraded to what a new install gets, and keep the user's own", () => {
    const { text, notes } = edit(withHooks, released, agent);
    expect(notes).toEqual([]);
    expect(text).toBe(add(remove(released, agent), agent));
    expect(parseJsonc(text)).toEqual({ ...parseJsonc(released), hooks: JSON.parse(add(null, agent)).hooks });
  });

  test("keep a changed timeout", () => {
    expect(add(released.replace(/"timeout": \d+/, '"timeout": 77'), agent)).toContain('"timeout": 77');
  });

  test("keep a line that was edited", () => {
    const edited = released.replaceAll('|| exit 1"', '|| true"');
    const { text, notes } = edit(withHooks, edited, agent);
    expect(onlyInserts(edited, text)).toBe(true);
    expect(notes).toHaveLength(2);
  });
});

describe("removing", () => {
  test.each([
    ["claude", `${JSON.stringify(settings, null, 2)}\n`],
    ["claude", JSON.stringify(settings, null, "\t").replaceAll("\n", "\r\n")],
    ["gemini", '{\n  /* look } */\n  "theme": "dark" // mine, "ok"\n}\n'],
  ])("gives back the bytes that the settings of %s had: %j", (agent, before) => {
    expect(remove(add(before, agent), agent)).toBe(before);
  });

  test.each(["claude", "codex", "gemini", "cursor", "copilot"])("leaves no file that we made for %s", (agent) => {
    expect(remove(add(null, agent), agent)).toBeNull();
  });

  test("leaves the hooks of another DEST, and settings that it cannot parse but never wrote to", () => {
    const other = add(null, "claude", "skills");
    expect([remove(other), remove("{ oops")]).toEqual([other, "{ oops"]);
  });

  test("leaves the user's handler in a group of ours", () => {
    const shared = JSON.parse(add(null));
    shared.hooks.PreToolUse[0].hooks.push(own.hooks[0]);
    expect(JSON.parse(remove(JSON.stringify(shared))).hooks).toEqual({
      PreToolUse: [{ ...own, matcher: "Bash|PowerShell" }],
    });
  });

  test.each([
    ["[1, 2, 3]", 0, "[ 2, 3]"],
    ["[1, 2, 3]", 1, "[1, 3]"],
    ["[1, 2, 3]", 2, "[1, 2]"],
    ["[\n  1\n]", 0, "[]"],
    ["[1, // one, two\n 2]", 1, "[1 // one, two\n ]"],
    ["[1 /* , */, 2,]", 1, "[1 /* , */]"],
  ])("from %j, item %d", (text, index, left) => expect(withoutValue(text, [index])).toBe(left));
});

test.each(["pi", "opencode"])("an edit to the adapter for %s is noticed, and other line endings are not", (agent) => {
  const text = adapterFor(agent, DEST);
  expect([text, text.replaceAll("\n", "\r\n"), text.replace("10000", "20000")].map(isOurAdapter)).toEqual([
    true,
    true,
    false,
  ]);
});
