# The npm packages in which coding agents publish their types and hook runners. Sourced by .ci/run.
export STACKPRINT_AGENTS="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/agents-1"
if [ ! -e "$STACKPRINT_AGENTS/.complete" ]; then
  npm install --silent --ignore-scripts --omit=optional --legacy-peer-deps --prefix "$STACKPRINT_AGENTS" \
    typescript@5.9.3 @types/node@20 @anthropic-ai/claude-agent-sdk@0.3.358 @github/copilot-sdk@1.0.15 \
    @google/gemini-cli-core@0.61.0 @mariozechner/pi-coding-agent@0.73.1 @opencode-ai/plugin@1.19.3
  touch "$STACKPRINT_AGENTS/.complete"
fi
