"""One line for each request, which is both a structured log and CloudWatch metrics.

Only fixed names and numbers go in. An exception's message may quote its input, so only its type
and its place in the code are kept.
"""

import logging
import traceback
from pathlib import Path

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit

from ..sealing.keys import random_id

SERVICE = "kidoku"


class Telemetry:
    def __init__(self, handler: logging.Handler | None = None) -> None:
        # Powertools shares one logger among equal names, and keeps the first one's handler.
        name = f"{SERVICE}-{random_id(4)}" if handler else SERVICE
        self._logger = Logger(name, logger_handler=handler, utc=True, location=None)
        self._logger.append_keys(service=SERVICE)

    def request(self, route: str, status: int, seconds: float, error: Exception | None) -> None:
        # The plain `Metrics` class shares its values between threads.
        metrics = EphemeralMetrics(service=SERVICE, namespace="Kidoku")
        metrics.add_metric("Latency", MetricUnit.Milliseconds, round(seconds * 1000, 1))
        metrics.add_metric("Faults", MetricUnit.Count, int(status >= 500))
        fields: dict[str, object] = {"route": route, "status": status}
        fields |= metrics.serialize_metric_set()
        if error:
            fields["error"] = type(error).__name__
        if error and status >= 500:
            frames = traceback.extract_tb(error.__traceback__)
            fields["trace"] = [f"{Path(f.filename).name}:{f.lineno} {f.name}" for f in frames]
            fields["cause"] = type(error.__cause__).__name__ if error.__cause__ else None
        (self._logger.error if status >= 500 else self._logger.info)("request", extra=fields)
