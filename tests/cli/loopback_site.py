"""An HTTP server on loopback that plays the site, with whatever replies a test sets."""
import contextlib
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

Reply = Callable[[BaseHTTPRequestHandler], None]


def reply(body: str | bytes, status: int = 200, **headers: object) -> Reply:
    """An underscore in a header's name stands for a hyphen. `{path}` in a text stands for the request's."""
    def send(handler: BaseHTTPRequestHandler) -> None:
        data = body.replace("{path}", handler.path).encode() if isinstance(body, str) else body
        handler.send_response(status)
        for name, value in ({"Content_Length": len(data)} | headers).items():
            if value is not None:
                handler.send_header(name.replace("_", "-"), str(value).replace("{path}", handler.path))
        handler.end_headers()
        handler.wfile.write(data)

    return send


def endless(status: int = 200) -> Reply:
    def send(handler: BaseHTTPRequestHandler) -> None:
        reply(b"", status, Content_Length=None)(handler)
        while True:
            handler.wfile.write(b" " * (1 << 20))

    return send


def silence(handler: BaseHTTPRequestHandler) -> None:
    """Says nothing until the client hangs up."""
    handler.rfile.read()


class Site:
    def __init__(self) -> None:
        self.replies: dict[str, Reply] = {}
        self.requests: list[str] = []
        owner = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                owner.requests.append(self.path)
                with contextlib.suppress(ConnectionError):
                    owner.replies.get(self.path.split("?")[0], reply("<html>Not found</html>", 404))(self)

            def log_message(self, *arguments: object) -> None:
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self) -> None:
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture
def site() -> Iterator[Site]:
    with contextlib.closing(Site()) as running:
        yield running


@pytest.fixture
def other_host() -> Iterator[Site]:
    with contextlib.closing(Site()) as running:
        yield running
