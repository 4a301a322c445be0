# Julia, from conda-forge, unless it is installed already. Sourced by .ci/run.
julia_prefix="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/julia"
export PATH="$PATH:$julia_prefix/bin"
command -v julia >/dev/null || micromamba create --quiet --yes --prefix "$julia_prefix" --channel conda-forge julia
