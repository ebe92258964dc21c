"""A WSGI application that does for the Chalice app what API Gateway does."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs
from wsgiref.types import StartResponse, WSGIEnvironment

from chalice.app import Chalice

from ..api.answers import refusal


class Gateway:
    def __init__(self, app: Chalice) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        answer = self._answer(environ)
        body, status = answer["body"].encode(), HTTPStatus(answer["statusCode"])
        headers = {**answer["headers"], "Content-Length": str(len(body))}
        start_response(f"{status.value} {status.phrase}", list(headers.items()))
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [body]

    def _answer(self, environ: WSGIEnvironment) -> dict[str, Any]:
        path, method = environ["PATH_INFO"], environ["REQUEST_METHOD"]
        # `routes` is a defaultdict: indexing it would add every path that is asked for.
        methods = self._app.routes.get(path)
        if not methods:
            return refusal("no_route", "This is a Kidoku server, with no such route.").to_dict()
        if method not in methods:
            refused = refusal("no_route", f"This route takes {' or '.join(methods)}.", 405)
            refused.headers["Allow"] = ", ".join(methods)
            return refused.to_dict()
        event = {
            "requestContext": {"resourcePath": path, "httpMethod": method},
            "headers": {
                name.removeprefix("HTTP_").replace("_", "-"): value
                for name, value in environ.items()
                if name.startswith(("HTTP_", "CONTENT_"))
            },
            "multiValueQueryStringParameters": parse_qs(environ.get("QUERY_STRING", "")) or None,
            "pathParameters": None,
            "stageVariables": None,
            "body": environ["wsgi.input"].read(),
        }
        return self._app(event, None)
