"""The folder in which this user's Kidoku keeps its files."""

import os
from pathlib import Path

import platformdirs


def default_home() -> Path:
    chosen = os.environ.get("KIDOKU_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("kidoku", False)
