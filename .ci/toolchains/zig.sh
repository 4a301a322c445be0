# Zig, from conda-forge, unless it is installed already. Sourced by .ci/run.
zig_prefix="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/zig"
export PATH="$PATH:$zig_prefix/bin"
# build.zig's API changes with every minor release.
command -v zig >/dev/null || micromamba create --quiet --yes --prefix "$zig_prefix" --channel conda-forge zig=0.15
