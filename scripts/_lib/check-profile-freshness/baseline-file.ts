import { type Baseline, baselineFault } from "../../../detectors/automation/baseline.ts";
import { causeOf, describe, InputError, SyntaxFault } from "../../../detectors/core/diagnostics.ts";
import { LIMITS } from "../../../detectors/core/limits.ts";
import { decodeText } from "../../../detectors/core/text.ts";
import { damageIn } from "../../../detectors/formats/document.ts";
import { jsonSyntax } from "../../../detectors/formats/json.ts";
import { requireGrant } from "../exit.ts";

const JSON_SYNTAX = jsonSyntax(JSON.parse, false);

function refusal(file: string, line: number | undefined, cause: string): InputError {
  return new InputError(describe({ at: { file, line }, message: `not a usable baseline: ${cause}` }));
}

function readText(file: string): string {
  // Opening a FIFO would wait for ever.
  const { isFile, size } = Deno.statSync(file);
  if (!isFile) throw new Error("it is not a regular file");
  if (size > LIMITS.fileBytes) throw new Error(`it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
  return decodeText(Deno.readFileSync(file));
}

function parseFile(file: string): { text: string; value: unknown } {
  try {
    const text = readText(file);
    const damage = damageIn(text);
    if (damage) throw damage;
    return { text, value: JSON_SYNTAX.parse(text) };
  } catch (error) {
    if (error instanceof SyntaxFault) throw refusal(file, error.line, `not valid JSON: ${error.message}`);
    throw refusal(file, undefined, causeOf(error));
  }
}

/** Reads the file given with --baseline, which may lie outside DIR. */
export function readBaseline(file: string): Baseline {
  requireGrant("read", file);
  const { text, value } = parseFile(file);
  const fault = baselineFault(value);
  if (fault) throw refusal(file, JSON_SYNTAX.locator(text)(fault.path) ?? 1, fault.cause);
  return value as Baseline;
}
