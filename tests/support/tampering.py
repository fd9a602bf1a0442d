"""A proxy in front of a test's own server, which alters its HTTP answers as a dishonest operator might."""

import asyncio
import json
from contextlib import asynccontextmanager

from .world import http_get


@asynccontextmanager
async def tampering(url, alter):
    """Gives its address. `alter(path, fields)` changes an answer in place, or returns a status and another."""

    async def relay(reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
        status, _, body = await http_get(url, path)
        fields = json.loads(body)
        route = path.partition("?")[0].removeprefix("/api/")
        if route == "tournament_replays":  # Each is altered as if it had been asked for alone.
            answers = {run: alter(f"replays/{run}", file) or (200, file) for run, file in fields.items()}
            fields = {run: file for run, (code, file) in answers.items() if code == 200}
        else:
            status, fields = alter(route, fields) or (status, fields)
        body = json.dumps(fields).encode()
        writer.write(b"HTTP/1.1 %d -\r\nContent-Length: %d\r\n\r\n%b" % (status, len(body), body))
        writer.close()

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
