"""The paths that an operator's monitoring reads: /healthz, /readyz and /metrics."""

from contextlib import suppress

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from kabal_server.core.database import StoreUnavailable
from kabal_server.core.health import Health
from kabal_server.core.routing import Router
from kabal_server.core.transaction import Transactions
from kabal_server.deals.repo import pool_sizes

from .metrics import Metrics


def register(router: Router, health: Health, metrics: Metrics, transactions: Transactions) -> None:
    @router.path("/healthz")
    async def alive(request: Request) -> Response:
        return PlainTextResponse("ok\n")

    @router.path("/readyz")
    async def ready(request: Request) -> Response:
        if not health.ready:
            return PlainTextResponse("the database is failing\n", 503)
        # Still 200: a balancer would send the load on to the next node, and one client could take each out in turn.
        return PlainTextResponse("overloaded\n" if metrics.overload.present else "ok\n")

    @router.path("/metrics")
    async def figures(request: Request) -> Response:
        if request["raw_path"] != b"/metrics":  # Or another spelling would get round a proxy's block of this one.
            return RedirectResponse("/metrics", 308)
        metrics.ready.set(health.ready)
        with suppress(StoreUnavailable):
            for game, size in (await transactions.read(pool_sizes)).items():
                metrics.pool.labels(game).set(size)
        return Response(metrics.text(), media_type="text/plain; version=0.0.4; charset=utf-8")
