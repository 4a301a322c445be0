import {
  CORE_SCHEMA,
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  loadAll,
  mapTag,
  mergeTag,
  seqTag,
  YAMLException,
} from "npm:js-yaml@5.6.1";
import { SyntaxFault } from "../../core/diagnostics.ts";
import { once } from "../../core/memo.ts";

// Real files carry tags of their own, such as GitLab's `!reference`; their content is read as if untagged.
const anyLocalTag = { matchByTagPrefix: true, identify: (): boolean => false };
const schemaOf = once(() =>
  CORE_SCHEMA.withTags(
    mergeTag,
    defineScalarTag("!", { ...anyLocalTag, resolve: (source) => source }),
    defineSequenceTag("!", { ...seqTag, ...anyLocalTag }),
    defineMappingTag("!", { ...mapTag, ...anyLocalTag }),
  )
);

/** Every document in the text. A repeated key keeps its last value. */
export function parseYaml(text: string, limits: { maxDepth: number; maxAliases: number }): unknown[] {
  try {
    return loadAll(text, { schema: schemaOf(), json: true, ...limits });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new SyntaxFault(error.reason, error.mark && error.mark.line + 1);
  }
}
