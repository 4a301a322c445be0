# The oldest Deno that we support, from Deno's own npm package, for a second run of the script tests. Sourced by .ci/run.
deno_lts_prefix="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/deno-2.2.15"
export STACKPRINT_DENO_LTS="$deno_lts_prefix/node_modules/deno-lts/deno"
[ -x "$STACKPRINT_DENO_LTS" ] || npm install --silent --ignore-scripts --prefix "$deno_lts_prefix" \
  "deno-lts@npm:@deno/linux-$(node --print process.arch)-glibc@2.2.15"
