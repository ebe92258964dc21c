"""The Chalice app, over whichever store it is given."""

import time
from collections.abc import Callable
from contextvars import ContextVar

from chalice.app import Chalice, Request, Response

from . import account_routes, history_routes, reading_routes, vault_routes
from .answers import answer, failure
from .calls import Call, Route, Services
from .telemetry import Telemetry

ROUTES = [
    *account_routes.ROUTES,
    *reading_routes.ROUTES,
    *history_routes.ROUTES,
    *vault_routes.ROUTES,
]

_request: ContextVar[Request | None] = ContextVar("request", default=None)


class Application(Chalice):
    """Chalice keeps the current request on the app, where threads would see each other's."""

    @property
    def current_request(self) -> Request | None:
        return _request.get()

    @current_request.setter
    def current_request(self, request: Request | None) -> None:
        _request.set(request)


def create_app(services: Callable[[], Services], telemetry: Telemetry) -> Application:
    """`services` is first called on a request, so that packaging the app needs no store."""
    app = Application("kidoku", configure_logs=False)

    def view_of(route: Route) -> Callable[[], Response]:
        def view() -> Response:
            started, request, error = time.perf_counter(), app.current_request, None
            assert request
            try:
                response = answer(route.handle(Call(request, services())))
            except Exception as raised:
                response, error = failure(raised), raised
            finally:
                # The request holds the lent key.
                app.current_request = None
            seconds = time.perf_counter() - started
            telemetry.request(f"{route.method} {route.path}", response.status_code, seconds, error)
            return response

        return view

    for route in ROUTES:
        # A body is read as JSON whatever its declared type, which spares curl a header.
        options = {"methods": [route.method], "content_types": ["*/*"]}
        app.route(route.path, name=route.handle.__name__, **options)(view_of(route))
    return app
