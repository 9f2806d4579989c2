"""What the tests of the window share."""
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, nullcontext
from pathlib import Path

import pytest

from desktop import SCREEN, Window, display, window
from harness import IS_UNDER_WINE, Fragplay, image_code, require_feature

Play = Callable[..., Window]

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
RED_CODE, GREEN_CODE, BLUE_CODE = (image_code(f"vec4({red / 255}, {green / 255}, {blue / 255}, 1)")
                                   for red, green, blue in (RED, GREEN, BLUE))
# Red counts the frames drawn since the buffers were cleared, and green is iFrame.
COUNTER = image_code("vec4(texelFetch(iChannel0, ivec2(0), 0).r + 1. / 255., float(iFrame) / 255., 1, 1)")

# Parts of the screen.
NOTICES = (0, 60, 650, 200)
PANEL = (456, 56, 800, 560)
WIDE_PANEL = (320, 56, 800, 560)
TIMELINE = (0, 500, 800, 552)
TOAST = (0, 440, 800, 500)


def list_drafts(fragplay: Fragplay) -> list[Path]:
    return sorted((fragplay.folder / ".state/fragplay/drafts").glob("*"))


@pytest.fixture(scope="module")
def screen() -> Iterator[str]:
    # All processes of a wine prefix share one display.
    with nullcontext(os.environ["FRAGPLAY_TESTS_DISPLAY"]) if IS_UNDER_WINE else display() as name:
        yield name


@pytest.fixture
def play(fragplay: Fragplay, screen: str) -> Iterator[Play]:
    """Opens a window that fills the screen, paused unless asked."""
    fragplay.env["DISPLAY"] = screen
    with ExitStack() as windows:
        def start(*arguments: object, paused: bool = True) -> Window:
            if "cpu" in arguments:
                require_feature("cpu")
            options = ["--size", "{}x{}".format(*SCREEN), *(["--paused"] if paused else [])]
            opened = windows.enter_context(window(fragplay, "play", *arguments, *options))
            opened.move((1, 1))
            return opened

        yield start
