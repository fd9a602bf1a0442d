"""Appealing, reporting and blocking, and the notices that tell of the outcome."""

import secrets
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from pydantic import ValidationError

from kabal_engine import Refusal
from kabal_protocol.codec import describe
from kabal_protocol.messages import Ok
from kabal_protocol.moderation import messages, requests
from kabal_protocol.moderation.parts import OwnModeration, PlayerNotice, ReportTopic
from kabal_protocol.parts import Player
from kabal_protocol.requests import BaseRequest, Request

from .account import Asker
from .notices import Notice

R = TypeVar("R", bound=BaseRequest)


class Moderation:
    def __init__(self, client: Asker, send: Callable[[Request], None]) -> None:
        self._ask, self._send = client.ask, send
        self.unread: list[PlayerNotice] = []
        """Oldest first. The server sends them after every welcome until they are marked as read."""

    async def appeal(self, run: str, text: str = "") -> messages.CaseFiled:
        """Of a held or struck run of yours. The outcome comes as a notice."""
        return await self._ask(_checked(requests.Appeal, run=run, text=text), messages.CaseFiled)

    async def report(
        self, player: str, topic: ReportTopic = "other", text: str = "", *, run: str | None = None
    ) -> messages.CaseFiled:
        """`player` is an id or a name. The outcome comes as a notice."""
        request = _checked(requests.Report, player=player, topic=topic, text=text, run=run)
        return await self._ask(request, messages.CaseFiled)

    async def block(self, player: str) -> list[Player]:
        """Returns everyone whom you have blocked."""
        return (await self._ask(_checked(requests.Block, player=player), messages.Blocks)).blocked

    async def unblock(self, player: str) -> list[Player]:
        return (await self._ask(_checked(requests.Block, player=player, blocked=False), messages.Blocks)).blocked

    async def own(self) -> OwnModeration:
        """Your held and struck runs, appeals, reports, blocks and notices."""
        return await self._ask(requests.GetOwnModeration(), messages.OwnModerationState)

    async def mark_read(self, notices: Iterable[PlayerNotice]) -> None:
        await self._ask(self._reading(notices), Ok)

    def mark_read_soon(self, notices: Iterable[PlayerNotice]) -> None:
        """For a listener, which cannot wait. If the request is lost, the notices come again."""
        self._send(self._reading(notices).model_copy(update={"id": secrets.token_urlsafe(9)}))

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, messages.Notices):
            self.unread = list(notice.notices)

    def _reading(self, notices: Iterable[PlayerNotice]) -> requests.ReadNotices:
        numbers = [it.number for it in notices]
        self.unread = [it for it in self.unread if it.number not in numbers]
        return requests.ReadNotices(numbers=numbers)


def _checked(request: type[R], **fields: Any) -> R:
    try:
        return request(**fields)
    except ValidationError as error:
        raise Refusal.of("malformed_message.in_query", fault=describe(error)) from None
