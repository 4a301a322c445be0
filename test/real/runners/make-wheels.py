"""Fills ./wheels so that real installers work offline: the installed pytest, and `checks`, which only tests import."""
import importlib.metadata
import os
import zipfile

os.makedirs("wheels")


def write(name, version, files):
    info = f"{name}-{version}.dist-info"
    files[f"{info}/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    with zipfile.ZipFile(f"wheels/{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)


for name in ["pytest", "pluggy", "iniconfig", "packaging", "pygments"]:
    package = importlib.metadata.distribution(name)
    wanted = [
        path
        for path in package.files
        if path.parts[0] != ".." and (path.suffix == ".py" or path.name in ("METADATA", "entry_points.txt"))
    ]
    write(name, package.version, {str(path): path.read_binary() for path in wanted})

write("checks", "1", {"checks.py": "", "checks-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: checks\nVersion: 1\n"})
