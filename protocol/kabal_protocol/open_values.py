"""Lists of values that a later server may add to."""

from typing import Annotated, Any, TypeAlias, TypeVar, get_args

from pydantic import GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

_Known = TypeVar("_Known", bound=str)


def _any_string(known_or_str: Any, _handler: object) -> CoreSchema:
    known = get_args(get_args(known_or_str)[0])
    return core_schema.str_schema(metadata={"pydantic_js_updates": {"examples": list(known)}})


Open: TypeAlias = Annotated[_Known | str, GetPydanticSchema(_any_string)]
"""`Open[Literal["a", "b"]]` reads any string. The schema gives the known values as its `examples`."""
