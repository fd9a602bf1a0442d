"""Lists a player's open challenges."""

from ..play.sign_in import required_name, signed_in
from ..text.contests import title
from ..text.language import t
from ..text.output import emit, say


async def list_challenges(server: str | None, name: str | None, *, as_json: bool) -> None:
    async with signed_in(server, required_name(server, name), create=False, control="none") as client:
        for it in client.state.challenges:
            line = f"{it.code}  {title(it.game)}  {client.server}/#/challenge/{it.code}"
            emit(it.model_dump()) if as_json else say(line)
        if not (as_json or client.state.challenges):
            say(t("You have no open challenge."))
