"""Looking after one's own account."""

from typing import Protocol, TypeVar

from kabal_protocol import messages, requests
from kabal_protocol.account import AccountSummary, GetAccount, SignOut
from kabal_protocol.listings import Device

from .api import every_page

M = TypeVar("M", bound=messages.BaseMessage)


class Asker(Protocol):
    async def ask(self, request: requests.Request, answer: type[M]) -> M: ...


class Account:
    def __init__(self, client: Asker) -> None:
        self._ask = client.ask

    async def summary(self) -> AccountSummary:
        """What `sign_out` or `delete` would leave behind."""
        return await self._ask(GetAccount(), AccountSummary)

    async def sign_out(self) -> None:
        """Revoke the token in use, which ends this connection."""
        await self._ask(SignOut(), messages.Ok)

    async def link_code(self) -> str:
        """For `connect(code=…)` on another device, once, within ten minutes."""
        return (await self._ask(requests.GetCode(purpose="link"), messages.Code)).code

    async def recovery_code(self) -> str:
        """For `connect(code=…)` once every token is lost. It replaces any earlier one."""
        return (await self._ask(requests.GetCode(purpose="recovery"), messages.Code)).code

    async def devices(self) -> list[Device]:
        return (await self._ask(requests.GetDevices(), messages.Devices)).devices

    async def has_recovery_code(self) -> bool | None:
        """Whether one still works. None if the server does not say."""
        return (await self._ask(requests.GetDevices(), messages.Devices)).has_recovery_code

    async def revoke(self, device: str | None = None) -> list[Device]:
        """One other device's token, or all of them. Every link and recovery code stops working too."""
        return (await self._ask(requests.Revoke(device=device), messages.Devices)).devices

    async def rename(self, name: str) -> None:
        await self._ask(requests.Rename(name=name), messages.Renamed)

    async def history(
        self, *, after: str | None = None, limit: int = 20, before: str | None = None, untouched: bool = True
    ) -> messages.History:
        """Unlike the public history, it has challenges' codes and practice, with no move too if `untouched`."""
        return await self._ask(
            requests.GetHistory(untouched=untouched, after=after, before=before, limit=limit), messages.History
        )

    async def export(self) -> messages.Export:
        """Every page, as one."""
        return await every_page(lambda after: self._ask(requests.GetExport(after=after), messages.Export), "runs")

    async def delete(self, confirm_name: str) -> None:
        await self._ask(requests.DeleteAccount(confirm=confirm_name), messages.Ok)
