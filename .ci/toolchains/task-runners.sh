# Make from Debian; just, Task and mise from conda-forge. Sourced by .ci/run.
install_from_debian make
runners_prefix="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/task-runners"
export PATH="$PATH:$runners_prefix/bin"
[ -x "$runners_prefix/bin/mise" ] ||
  micromamba create --quiet --yes --prefix "$runners_prefix" --channel conda-forge just go-task mise
