# rebar3 with Erlang's two test frameworks, from Debian. Sourced by .ci/run.
install_from_debian rebar3 erlang-dev erlang-eunit erlang-common-test erlang-tools
