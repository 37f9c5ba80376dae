"""What goes back to a request: downloads and JSON."""

import re
from urllib.parse import quote

import msgspec
from starlette.responses import Response

_LONGEST_PART = 40


def file_name(*parts: str, suffix: str) -> str:
    """A name that any system will take, from the words of some titles in any alphabet."""
    words = ("-".join(re.findall(r"[^\W_]+", part.lower()))[:_LONGEST_PART] for part in parts)
    return f"{'-'.join(filter(None, words)) or 'enfilade'}.{suffix}"


def download(content: str | bytes, name: str, media_type: str) -> Response:
    """`name` goes into a header, so make any of a player's text safe with `file_name`."""
    named = f'filename="{name}"' if name.isascii() else f"filename*=UTF-8''{quote(name)}"
    headers = {"content-disposition": f"attachment; {named}"}
    return Response(content, headers=headers, media_type=media_type)


def as_json(reply: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(reply), status, media_type="application/json")
