# bats and shfmt, from Debian. Sourced by .ci/run.
install_from_debian bats shfmt
