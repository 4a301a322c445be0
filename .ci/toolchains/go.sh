# Go, from conda-forge, unless it is installed already. Sourced by .ci/run.
go_prefix="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/go"
export PATH="$PATH:$go_prefix/bin"
command -v go >/dev/null || micromamba create --quiet --yes --prefix "$go_prefix" --channel conda-forge go-nocgo
