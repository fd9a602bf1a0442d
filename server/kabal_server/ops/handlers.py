"""The paths that an operator's monitoring reads: /healthz, /readyz and /metrics."""

from contextlib import suppress

from kabal_server.core.database import StoreUnavailable
from kabal_server.core.health import Health
from kabal_server.core.http import HttpRequest, HttpResponse
from kabal_server.core.routing import Router
from kabal_server.core.transaction import Transactions
from kabal_server.deals.repo import pool_sizes

from .metrics import Metrics


def register(router: Router, health: Health, metrics: Metrics, transactions: Transactions) -> None:
    @router.path("/healthz", cost="free")
    async def alive(request: HttpRequest) -> HttpResponse:
        return HttpResponse(200, b"ok\n")

    @router.path("/readyz", cost="free")
    async def ready(request: HttpRequest) -> HttpResponse:
        return HttpResponse(200, b"ok\n") if health.ready else HttpResponse(503, b"the database is failing\n")

    @router.path("/metrics", cost="query")
    async def figures(request: HttpRequest) -> HttpResponse:
        if request.path != "/metrics":  # Or another spelling would get round a proxy's block of this one.
            return HttpResponse(308, b"", headers={"Location": "/metrics"})
        metrics.ready.set(health.ready)
        with suppress(StoreUnavailable):
            for game, size in (await transactions.read(pool_sizes)).items():
                metrics.pool.labels(game).set(size)
        return HttpResponse(200, metrics.text(), "text/plain; version=0.0.4; charset=utf-8")
