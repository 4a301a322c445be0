# OpenTofu, from conda-forge, unless it is installed already. Sourced by .ci/run.
opentofu_prefix="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/opentofu"
export PATH="$PATH:$opentofu_prefix/bin"
command -v tofu >/dev/null || micromamba create --quiet --yes --prefix "$opentofu_prefix" --channel conda-forge opentofu
