# Perl with prove, and what builds XS, from Debian. Sourced by .ci/run.
install_from_debian perl make gcc libc6-dev
