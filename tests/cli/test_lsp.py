"""`fragplay lsp` over its protocol, and `check`, which reports the same diagnostics."""
import json
import time
from collections.abc import Iterator

import pytest

from harness import Fragplay, image_code, require_feature, to_file_uri
from lsp_client import TIMEOUT_SECONDS, LspClient, find_position, start_server

COMMON = "/* é */ float twice(float x) { return 2.0 * x; } // Doubles [x](y).\n"
IMAGE = """#include "lib/hit.glsl"
void mainImage(out vec4 color, in vec2 coord) {
    /* 🙂é */ Hit hit = Hit(twice(coord.x));
    color = vec4(hit.depth);
}
"""
INCLUDE = "struct Hit { float depth; };\nfloat helper() { return twice(1.0); }\n"


@pytest.fixture
def client(fragplay: Fragplay) -> Iterator[LspClient]:
    with start_server(fragplay) as started:
        yield started


@pytest.fixture
def uris(fragplay: Fragplay) -> dict[str, str]:
    files = {"common.glsl": COMMON, "image.glsl": IMAGE, "lib/hit.glsl": INCLUDE}
    return {name: to_file_uri(fragplay.write(f"my shäder/{name}", text)) for name, text in files.items()}


def find_range(text: str, token: str) -> dict[str, dict[str, int]]:
    start = find_position(text, token)
    return {"start": start, "end": start | {"character": start["character"] + len(token)}}


def test_check_reports_every_error_as_text_and_as_json(fragplay: Fragplay) -> None:
    fragplay.write("a.glsl", "float f() { return 1.0 }\nuniform float unset;\n" + image_code("vec4(iTme)"))
    assert fragplay.fails("check", "a.glsl").count(": error: ") == 2
    lines = [json.loads(line) for line in fragplay.run("check", "a.glsl", "--json", status=1).stdout.splitlines()]
    assert [line["severity"] for line in lines] == ["error", "warning", "error"]
    assert lines[2] == {"file": "a.glsl", "line": 3, "column": 62, "end_line": 3, "end_column": 66,
                        "severity": "error", "message": "'iTme' is not declared; did you mean iTime?"}

    fragplay.write("valid.glsl", image_code("vec4(1)"))
    assert fragplay.run("check", "valid.glsl", "--json").stdout == b""
    fragplay.write("b.glsl", '#include "missing.glsl"\n' + image_code("vec4(1)"))
    assert json.loads(fragplay.run("check", "b.glsl", "--json", status=1).stdout)["end_column"] == 24


def test_diagnostics_follow_unsaved_text_in_every_file(client: LspClient, uris: dict[str, str]) -> None:
    image, common = uris["image.glsl"], uris["common.glsl"]
    broken = IMAGE.replace("coord.x", "cord.x").replace("\n", "\r\n")
    client.open_document(image, broken)
    (error,) = client.wait_for_diagnostics(image)
    assert error["range"] == find_range(broken, "cord") and "did you mean coord" in error["message"]
    client.change_document(image, {"range": error["range"], "text": "coord"})
    assert client.wait_for_diagnostics(image) == []

    client.open_document(common, COMMON.replace("float x", "vec2 x, float y").replace("* x", "* y"))
    client.wait_for_diagnostics(image, count=1)
    client.wait_for_diagnostics(uris["lib/hit.glsl"], count=1)
    client.notify("textDocument/didClose", {"textDocument": {"uri": common}})
    client.wait_for_diagnostics(image, count=0)
    client.wait_for_diagnostics(uris["lib/hit.glsl"], count=0)


def test_queries_use_utf16_and_cross_files(client: LspClient, uris: dict[str, str]) -> None:
    image = uris["image.glsl"]
    client.open_document(image, IMAGE)
    call = find_position(IMAGE, "twice")
    completions = client.query("completion", image, find_position(IMAGE, "depth"))["items"]
    assert [item["label"] for item in completions] == ["depth"]
    signatures = client.query("signatureHelp", image, find_position(IMAGE, "coord.x"))["signatures"]
    assert signatures[0]["label"] == "float twice(float x)"
    hover = client.query("hover", image, call)
    assert hover["range"] == find_range(IMAGE, "twice") and r"Doubles \[x\](y)." in hover["contents"]["value"]
    assert client.query("definition", image, call) == {"uri": uris["common.glsl"], "range": find_range(COMMON, "twice")}
    assert len(client.query("references", image, call, context={"includeDeclaration": False})) == 2
    assert [symbol["name"] for symbol in client.query("documentSymbol", image, None)] == ["mainImage"]

    changes = client.query("rename", image, call, newName="scale")["changes"]
    texts = {"common.glsl": COMMON, "image.glsl": IMAGE, "lib/hit.glsl": INCLUDE}
    assert changes == {uris[name]: [{"range": find_range(text, "twice"), "newText": "scale"}]
                       for name, text in texts.items()}
    params = {"textDocument": {"uri": image}, "position": call, "newName": "helper"}
    assert "collide" in client.send_request("textDocument/rename", params)["error"]["message"]


def test_an_include_is_checked_in_its_shader_or_alone(client: LspClient, uris: dict[str, str],
                                                      fragplay: Fragplay) -> None:
    unused = to_file_uri(fragplay.write("unused.glsl", ""))
    for uri, text, error_count in ((uris["lib/hit.glsl"], INCLUDE, 0), (unused, "float f() { return 1; }", 1),
                                   ("untitled:Untitled-1", image_code("vec4(iTme)"), 1)):
        client.open_document(uri, text)
        assert len(client.wait_for_diagnostics(uri)) == error_count, uri


def test_renaming_in_an_include_edits_every_shader_that_uses_it(client: LspClient, fragplay: Fragplay) -> None:
    shader = '#include "noise.glsl"\n' + image_code("vec4(level)")
    files = {"a.glsl": shader, "b.glsl": shader, "noise.glsl": "const float level = 1.0;\n"}
    uris = [to_file_uri(fragplay.write(name, text)) for name, text in files.items()]
    client.open_document(uris[0], shader)
    assert sorted(client.query("rename", uris[0], find_position(shader, "level"), newName="gain")["changes"]) == uris


def test_hover_shows_the_probed_value_of_the_current_text(client: LspClient, uris: dict[str, str]) -> None:
    require_feature("cpu")
    image = uris["image.glsl"]
    client.open_document(image, IMAGE)

    def read_hover() -> str:
        return client.query("hover", image, find_position(IMAGE, "depth"))["contents"]["value"]

    probe = {"uri": image, "x": 3, "y": 0, "width": 8, "height": 8}
    response = client.send_request("workspace/executeCommand", {"command": "fragplay.probePixel", "arguments": [probe]})
    assert response["result"]["color"] == [7, 7, 7, 7] and "hit.depth = 7" in read_hover()
    client.change_document(image, {"text": IMAGE.replace("coord.x", "coord.y")})
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while "probed pixel" not in read_hover() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert "hit.depth = 1" in read_hover()
    client.send_request("workspace/executeCommand", {"command": "fragplay.clearProbe"})
    assert "probed pixel" not in read_hover()


def test_bad_messages_get_errors_and_the_server_goes_on(client: LspClient, fragplay: Fragplay) -> None:
    for content, code in ((b"{", -32700), (b"[" * 100_000 + b"]" * 100_000, -32600), (b'{"id": 7}', -32600)):
        client.send_bytes(content)
        assert client.receive()["error"]["code"] == code
    assert client.send_request("textDocument/unknown")["error"]["code"] == -32601
    assert client.send_request("textDocument/hover")["error"]["code"] == -32602
    client.open_document("untitled:a", "")
    assert client.query("hover", "untitled:a", {"line": 2**31 - 1, "character": -1}) is None
    assert "Content-Length" in fragplay.fails("lsp", stdin=b"Content-Length: 99999999999\r\n\r\n")
