"""A display of the tests' own, and the player's window on it, worked as a person would work it."""
import csv
import functools
import io
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image, ImageGrab
from Xlib import X
from Xlib.display import Display
from Xlib.protocol import event

from harness import PROGRAM, Fragplay, skip_if_feature_is_missing

Result = TypeVar("Result")
Color = tuple[int, int, int]
Point = tuple[int, int]
Box = tuple[int, int, int, int]

SCREEN = (800, 560)
# On the picture and clear of the bars, whichever panel is open.
MIDDLE = (200, 280)
PATIENCE_SECONDS = 60
# Two of tesseract's ways to look for text, and the letters that it cannot tell apart.
IN_LINES, SCATTERED = "6", "11"
LOOK_ALIKES = str.maketrans("iIO", "ll0", " ")


def eventually(condition: Callable[[], Result], explain: Callable[[], str] = str) -> Result:
    """The condition's first true result."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    pause = 0.03
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain: {explain()}"
        time.sleep(pause)
        pause = min(pause * 1.5, 1)
    return result


@contextmanager
def running(arguments: list[object], **options: object) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(list(map(str, arguments)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def display(size: Point = SCREEN) -> Iterator[str]:
    """Gives its name. It has no window manager, so windows stay at its top left."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "{}x{}x24".format(*size)]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield ":" + server.stdout.readline().decode().strip()
        server.terminate()
        server.wait()


@functools.cache
def read_words(levels: bytes, width: int, layout: str, gain: int) -> list[tuple[str, Point]]:
    """Light text on dark. What is darker than the faintest text is dropped, so that no button's fill confuses it."""
    zoom = 3
    height = len(levels) // width
    large = Image.frombytes("L", (width, height), levels).resize((width * zoom, height * zoom), Image.BICUBIC)
    page = io.BytesIO()
    large.point(lambda level: 255 - min(max(gain * (level - 70), 0), 255)).save(page, "PPM")
    table = subprocess.run(["tesseract", "-", "-", "--psm", layout, "-c", "tessedit_do_invert=0", "tsv"],
                           input=page.getvalue(), env=os.environ | {"OMP_THREAD_LIMIT": "1"}, capture_output=True,
                           check=True).stdout.decode()
    return [(row["text"], ((int(row["left"]) + int(row["width"]) // 2) // zoom,
                           (int(row["top"]) + int(row["height"]) // 2) // zoom))
            for row in csv.DictReader(io.StringIO(table), delimiter="\t", quoting=csv.QUOTE_NONE) if row["text"]]


class Window:
    """Points are pixels from the top left."""

    def __init__(self, fragplay: Fragplay, process: subprocess.Popen[bytes]) -> None:
        self.fragplay = fragplay
        self.process = process
        self.id = self.wait(lambda: self.xdotool("search", "--all", "--onlyvisible", "--pid", process.pid,
                                                 "--name", "fragplay$", check=False))
        self.xdotool("windowmove", self.id, 0, 0, "windowfocus", self.id)

    def tool(self, *arguments: object, check: bool = True) -> str:
        done = subprocess.run(list(map(str, arguments)), env=self.fragplay.environment(), capture_output=True,
                              check=check)
        return done.stdout.decode().strip()

    def xdotool(self, *arguments: object, check: bool = True) -> str:
        return self.tool("xdotool", *arguments, check=check)

    def log(self) -> str:
        return (self.fragplay.folder / ".window.log").read_text()

    def wait(self, condition: Callable[[], Result], explain: Callable[[], str] = str) -> Result:
        def while_alive() -> Result:
            skip_if_feature_is_missing(self.log())
            assert self.process.poll() is None, self.log()
            return condition()

        return eventually(while_alive, lambda: f"{explain()}\n{self.log()}")

    def press(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def enter(self, text: str) -> None:
        self.xdotool("type", "--", text)
        self.press("Return")

    def move(self, point: Point) -> None:
        self.xdotool("mousemove", *point)

    def click(self, point: Point) -> None:
        self.xdotool("mousemove", *point, "click", 1)

    def drag(self, start: Point, end: Point) -> None:
        self.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def paste(self, text: str, keys: str = "ctrl+v") -> None:
        self.copy(text)
        self.press(keys)

    def drop(self, *paths: Path) -> None:
        """Plays a file manager's part in the XDND protocol."""
        with closing(Display(self.fragplay.env["DISPLAY"])) as server:
            atom = server.intern_atom
            source = server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
            source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
            target = server.create_resource_object("window", int(self.id))
            version, uris = 5 << 24, atom("text/uri-list")
            for name, data in (("XdndEnter", [version, uris, 0, 0]), ("XdndDrop", [0, X.CurrentTime, 0, 0])):
                message = event.ClientMessage(window=target, client_type=atom(name), data=(32, [source.id, *data]))
                target.send_event(message)
            self.wait(server.pending_events)
            request = server.next_event()
            target.change_property(request.property, uris, 8, "".join(f"{path.as_uri()}\r\n" for path in paths).encode())
            target.send_event(event.SelectionNotify(time=request.time, requestor=target, selection=request.selection,
                                                    target=uris, property=request.property))
            self.wait(server.pending_events, lambda: "the drop was not taken")

    def copy(self, text: str) -> None:
        """Puts text on the clipboard. xclip serves it until something else is copied or the display ends."""
        subprocess.run(["xclip", "-selection", "clipboard"], env=self.fragplay.environment(), input=text.encode(),
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        self.wait(lambda: self.clipboard() == text.strip())

    def clipboard(self) -> str:
        return self.tool("xclip", "-selection", "clipboard", "-out", check=False)

    def title(self) -> str:
        return self.xdotool("getwindowname", self.id)

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.fragplay.env["DISPLAY"]).convert("RGB")

    def color(self, point: Point) -> Color:
        return self.screenshot().getpixel(point)

    def shows(self, color: Color, point: Point = MIDDLE, tolerance: int = 1) -> None:
        """Waits for this colour there."""
        self.wait(lambda: np.abs(np.subtract(self.color(point), color)).max() <= tolerance,
                  lambda: f"{point} is {self.color(point)}, not {color}")

    def words(self, box: Box, layout: str, gain: int = 2) -> list[tuple[str, Point]]:
        """What can be read in a part of the screen, and the middle of each word."""
        # The brightest channel makes text of every colour equally light.
        levels = np.asarray(self.screenshot().crop(box)).max(axis=2)
        words = read_words(levels.tobytes(), levels.shape[1], layout, gain)
        return [(word, (box[0] + x, box[1] + y)) for word, (x, y) in words]

    def reads(self, *phrases: str, box: Box = (0, 0, *SCREEN)) -> Point:
        """Waits until all these can be read, whatever their spaces, and gives where the first begins."""
        words: list[tuple[str, Point]] = []

        def find(layout: str, gain: int = 2) -> Point | None:
            words[:] = self.words(box, layout, gain)
            text = "".join(word for word, _ in words).translate(LOOK_ALIKES)
            starts = [text.find(phrase.translate(LOOK_ALIKES)) for phrase in phrases]
            return None if -1 in starts else [middle for word, middle in words for _ in word][starts[0]]

        # Beside bright text, Tesseract 5.5 loses dim text unless its contrast is raised.
        return self.wait(lambda: find(IN_LINES) or find(SCATTERED) or find(IN_LINES, gain=5),
                         lambda: f"{phrases} are not all in {[word for word, _ in words]}")

    def choose(self, phrase: str, box: Box) -> None:
        """Clicks on these words."""
        self.click(self.reads(phrase, box=box))

    def open_files(self) -> list[str]:
        files = []
        for link in Path(f"/proc/{self.process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                files.append(os.readlink(link))
        return files

    def cpu_ticks(self) -> int:
        with open(f"/proc/{self.process.pid}/stat") as stat:
            fields = stat.read().rsplit(")", 1)[1].split()
        return int(fields[11]) + int(fields[12])

    def rests(self) -> None:
        """Waits for half a second in which the program uses no processor time."""
        def is_idle() -> bool:
            before = self.cpu_ticks()
            time.sleep(0.5)
            return self.cpu_ticks() == before

        self.wait(is_idle, lambda: "it keeps the processor busy")

    def quit(self) -> None:
        self.press("ctrl+q")
        assert self.process.wait(PATIENCE_SECONDS) == 0, self.log()


@contextmanager
def window(fragplay: Fragplay, *arguments: object) -> Iterator[Window]:
    """`fragplay.env` names the display."""
    with (open(fragplay.folder / ".window.log", "wb") as log,
          running([PROGRAM, *arguments], cwd=fragplay.folder, env=fragplay.environment(), stdin=subprocess.DEVNULL,
                  stderr=log) as process):
        yield Window(fragplay, process)
