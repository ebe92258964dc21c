"""Putting the built extension where a browser can load it."""

import shutil
from collections.abc import Callable
from pathlib import Path

from ..errors import KidokuError
from . import bundling

_PACKAGE = Path(__file__).resolve().parent.parent


def unpack_extension(home: Path, on_build: Callable[[], None]) -> dict[str, Path]:
    """Each browser's folder, under `home`.

    Chromium derives an unpacked extension's identity, and so its storage, from its path. A copy
    in one place keeps the user signed in through upgrades.
    """
    built = {browser: _PACKAGE / "bundled" / browser for browser in bundling.OUTPUTS}
    if not (_PACKAGE / "bundled").exists():
        if not bundling.is_built(_PACKAGE.parent):
            on_build()
        try:
            built = bundling.build(_PACKAGE.parent)
        except bundling.BuildError as error:
            raise KidokuError(str(error)) from error
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folders = {browser: home.absolute() / "extension" / browser for browser in built}
    for browser, folder in folders.items():
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(built[browser], folder)
    return folders
