# Python with its runners and managers, from conda-forge. Sourced by .ci/run.
python_prefix="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/python"
python_packages="python=3.12 pip setuptools pytest django uv poetry ruff pixi tox nox pdm hatch"
if ! grep -qsxF "$python_packages" "$python_prefix/.complete"; then
  rm -rf "$python_prefix"
  micromamba create --yes --quiet --prefix "$python_prefix" --channel conda-forge $python_packages
  echo "$python_packages" >"$python_prefix/.complete"
fi
# Only these go on PATH: the prefix also holds its own openssl, clear and the like.
mkdir -p "$python_prefix/exposed"
for program in python pip pytest django-admin uv poetry ruff pixi tox nox pdm hatch; do
  ln -sf "../bin/$program" "$python_prefix/exposed/$program"
done
export PATH="$python_prefix/exposed:$PATH"
