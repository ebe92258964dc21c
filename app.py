"""The Lambda entry point: the API over the DynamoDB table that KIDOKU_TABLE names."""

import os
from functools import cache

from chalicelib.api.application import create_app
from chalicelib.api.calls import Services
from chalicelib.api.telemetry import Telemetry
from chalicelib.store.dynamodb import DynamoStore


@cache
def services() -> Services:
    return Services(DynamoStore(os.environ["KIDOKU_TABLE"]))


app = create_app(services, Telemetry())
