"""Building the extension from its sources. The wheel's build hook runs this file too, so it
imports nothing from the package."""

import hashlib
import shutil
import subprocess
from pathlib import Path

OUTPUTS = {"chromium": "chrome-mv3", "firefox": "firefox-mv3"}
_GENERATED = {"node_modules", ".output", ".wxt"}


class BuildError(Exception):
    pass


def is_built(checkout: Path) -> bool:
    stamp = _stamp(checkout)
    return stamp.exists() and stamp.read_text() == _digest(_sources(checkout))


def build(checkout: Path) -> dict[str, Path]:
    """Each browser's folder, built first if a source has changed."""
    if not is_built(checkout):
        digest = _digest(_sources(checkout))
        install(checkout)
        npm(checkout, "run", "build")
        _stamp(checkout).write_text(digest)
    output = checkout / "extension" / ".output"
    return {browser: output / folder for browser, folder in OUTPUTS.items()}


def install(checkout: Path) -> None:
    stamp = checkout / "extension" / "node_modules" / ".installed"
    digest = _digest([checkout / "extension" / "package-lock.json"])
    if not stamp.exists() or stamp.read_text() != digest:
        npm(checkout, "ci", "--include=dev")
        stamp.write_text(digest)


def npm(checkout: Path, *arguments: str) -> None:
    program = shutil.which("npm")
    if program is None:
        raise BuildError("Building the extension needs Node.js 26 and npm. Install them.")
    folder = checkout / "extension"
    done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, check=False)
    if done.returncode:
        error = BuildError(f"`npm {' '.join(arguments)}` failed. Run it in {folder} to see why.")
        error.add_note((done.stdout + done.stderr).decode(errors="replace"))
        raise error


def _stamp(checkout: Path) -> Path:
    return checkout / "extension" / ".output" / ".built"


def _sources(checkout: Path) -> list[Path]:
    sources = list((checkout / "chalicelib" / "text").glob("*.json"))
    for folder, folders, files in (checkout / "extension").walk():
        folders[:] = set(folders) - _GENERATED
        sources += (folder / name for name in files)
    return sorted(sources)


def _digest(files: list[Path]) -> str:
    return hashlib.sha256(b"\0".join(f.name.encode() + f.read_bytes() for f in files)).hexdigest()
