"""Between frames and models."""

import json
from typing import Annotated, Final, cast, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from kabal_engine.card import NAMES
from kabal_engine.refusal import Refusal, quoted

from .messages import Error, Message, Moved
from .parts import RequestId
from .requests import Request

PROTOCOL: Final = 1

_LAZY: Final = ConfigDict(defer_build=True)
REQUESTS: Final[TypeAdapter[Request]] = TypeAdapter(Annotated[Request, Field(discriminator="type")], config=_LAZY)
MESSAGES: Final[TypeAdapter[Message]] = TypeAdapter(Annotated[Message, Field(discriminator="type")], config=_LAZY)


class BadRequest(Refusal):
    """A frame that is no request. Its `answer` names the request as far as that can be made out."""

    answer: Error


def encode(model: BaseModel) -> bytes:
    return model.__pydantic_serializer__.to_json(model)


def encode_moved(request_id: RequestId | None, run_id: str, seq: int, shown: bytes) -> bytes:
    """The commonest message by far is spelled out, for building its model costs more than checking the move."""
    if request_id is None and not shown and run_id.isalnum():
        return f'{{"type":"moved","run":"{run_id}","seq":{seq},"shown":[]}}'.encode()
    return encode(Moved(id=request_id, run=run_id, seq=seq, shown=[NAMES[card] for card in shown]))


def read_request(frame: bytes | str) -> Request:
    """Raises BadRequest."""
    try:
        return cast(Request, REQUESTS.validator.validate_json(frame))
    except ValidationError as error:
        bad = _bad_request(error)
        bad.answer = _addressed(Error.of(bad), frame)
        raise bad from None


def _bad_request(error: ValidationError) -> BadRequest:
    fault = error.errors(include_url=False, include_input=False)[0]
    if fault["type"] == "union_tag_invalid":
        return BadRequest.of("unknown_type", type=quoted(fault["ctx"]["tag"]))
    if fault["type"] == "json_invalid":
        return BadRequest.of("malformed_message.not_json", fault=fault["ctx"]["error"])
    if not fault["loc"]:
        return BadRequest.of("malformed_message.no_type")
    return BadRequest.of("malformed_message.in_request", type=fault["loc"][0], fault=describe(error, skip=1))


def read_message(frame: bytes | str) -> Message | None:
    """None for a type that this version does not know. Raises Refusal for anything else unreadable."""
    try:
        return MESSAGES.validate_json(frame)
    except ValidationError as error:
        if error.errors()[0]["type"] == "union_tag_invalid":
            return None
        raise Refusal.of("malformed_message.from_server", fault=describe(error)) from None


def describe(error: ValidationError, skip: int = 0) -> str:
    """The first fault as a sentence. It never repeats the value, which may be a token."""
    fault = error.errors(include_url=False, include_input=False)[0]
    # A union adds its member's type to the path; only field names and indexes mean anything to a reader.
    path = ".".join(str(step) for step in fault["loc"][skip:] if str(step).replace("_", "").isalnum())
    problem = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "missing":
        return f"{quoted(path)} is missing."
    if problem.startswith(("Input ", "String ")) and path:
        return f"{quoted(path)} {problem.partition(' ')[2]}."
    return f"{quoted(path)}: {problem}." if path else f"{problem}."


def _addressed(answer: Error, frame: bytes | str) -> Error:
    try:
        # The standard parser takes what the validator's will not, such as half of a surrogate pair.
        fields = json.loads(frame if isinstance(frame, str) else frame.decode(errors="replace"), strict=False)
    except (ValueError, RecursionError):
        return answer
    for name in ("id", "run", "seq"):
        try:
            str(fields[name]).encode()  # Or the answer could not be sent.
            answer = Error.model_validate({**dict(answer), name: fields[name]}, strict=True)
        except (ValueError, KeyError, TypeError, RecursionError):
            continue
    return answer


def prepare() -> None:
    """Models are built on first use, so that commands start quickly. A server would rather pay before it serves."""
    REQUESTS.rebuild()
    MESSAGES.rebuild()
    for model in get_args(Message):
        model.model_rebuild()
