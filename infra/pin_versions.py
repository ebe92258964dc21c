"""Pin every Python dependency at its latest release: `uv run python infra/pin_versions.py`.

The pins are constraints at the end of pyproject.toml. Unlike uv.lock, they hold no download
address, so they work with any package index.
"""

import subprocess
import tomllib
from collections import defaultdict
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
HEADING = "# Written by infra/pin_versions.py.\n"


def main() -> None:
    project = CHECKOUT / "pyproject.toml"
    before = project.read_text()
    unpinned = before.partition(HEADING)[0]
    project.write_text(unpinned)
    try:
        subprocess.run(["uv", "lock", "--upgrade"], cwd=CHECKOUT, check=True)
    finally:
        project.write_text(before)

    versions = defaultdict(list)
    for package in tomllib.loads((CHECKOUT / "uv.lock").read_text())["package"]:
        if "registry" in package["source"]:
            versions[package["name"]].append(package["version"])
    # A package that needs different versions on different platforms cannot have one pin.
    pins = "".join(f'    "{n}=={found[0]}",\n' for n, found in versions.items() if len(found) == 1)
    project.write_text(f"{unpinned}{HEADING}constraint-dependencies = [\n{pins}]\n")


if __name__ == "__main__":
    main()
