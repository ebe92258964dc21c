"""Fixtures that run the product as its users do: a real server and the real command."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from kidoku.client import bundling
from tests.processes import Server, run_kidoku

CHECKOUT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# No test may find real credentials, or go looking for them.
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
)
os.environ.pop("AWS_PROFILE", None)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "server")
    server.start()
    yield server
    server.stop()


@pytest.fixture
def kidoku(tmp_path):
    def run(*args, stdin="", device="a"):
        return run_kidoku(*args, stdin=stdin, home=tmp_path / f"device-{device}")

    return run


@pytest.fixture
def setup_code(server, kidoku):
    return kidoku("signup", "--json", stdin=server.invite()).rows[0]["setup_code"]


@pytest.fixture(scope="session")
def built_extension():
    return SimpleNamespace(**bundling.build(CHECKOUT))
