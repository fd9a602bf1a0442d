"""Reads from a server as whoever plays on it from this device."""

from kabal_client import Api
from kabal_engine import Refusal

from ..storage.accounts import Accounts
from .sign_in import chosen_server


class _OwnApi(Api):
    async def _body(self, *path: str, **query: object) -> bytes:
        """A device that has been signed out still sees what anyone may."""
        try:
            return await super()._body(*path, **query)
        except Refusal as refusal:
            if refusal.code != "bad_token" or self.token is None:
                raise
        self.token = None
        return await super()._body(*path, **query)


def api_of(server: str | None, name: str | None = None) -> Api:
    """As the player of that `name`, if this device has their token, and otherwise as the one who played last."""
    url, accounts = chosen_server(server), Accounts.load()
    account = accounts.find(url, name) or accounts.find(url, None) or next(iter(accounts.servers.get(url, [])), None)
    return _OwnApi(url, account.token if account else None)
