"""Puts the built extension into the wheel, so that its users need no Node.js."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleExtension(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # In a checkout, `kidoku extension` builds on demand.
        if version == "editable":
            return
        checkout = Path(self.root)
        bundling = runpy.run_path(str(checkout / "chalicelib" / "client" / "bundling.py"))
        for browser, folder in bundling["build"](checkout).items():
            build_data["force_include"][str(folder)] = f"kidoku/bundled/{browser}"
