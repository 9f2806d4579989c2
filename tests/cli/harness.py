"""Running the program as a person would, and reading what it draws."""
import os
import resource
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("FRAGPLAY", ROOT / "build/fragplay")).resolve()
IS_UNDER_WINE = "FRAGPLAY_EXE" in os.environ
MISSING_FEATURES = os.environ.get("FRAGPLAY_TESTS_WITHOUT", "").split()
# What the program prints when it needs a feature that it lacks.
MISSING_FEATURE_MESSAGES = {"cpu": "has no CPU engine", "ffmpeg": "cannot find the program ff"}


def require_feature(feature: str) -> None:
    if feature in MISSING_FEATURES:
        pytest.skip(f"the program under test has no {feature}")


def skip_if_feature_is_missing(log: str) -> None:
    for feature, message in MISSING_FEATURE_MESSAGES.items():
        if message in log:
            require_feature(feature)


def to_linux_paths(text: str) -> str:
    """Under wine, drive Z: is the root directory."""
    return text.replace("Z:\\", "/").replace("\\", "/") if IS_UNDER_WINE else text


def to_file_uri(path: Path) -> str:
    uri = path.resolve().as_uri()
    return uri.replace("file://", "file:///Z%3A") if IS_UNDER_WINE else uri


def image_code(color: str) -> str:
    """A whole shader that paints this vec4 expression of `coord`."""
    return f"void mainImage(out vec4 color, in vec2 coord) {{ color = {color}; }}\n"


def read_picture(path: Path) -> np.ndarray:
    """RGB levels as [row from the top, column, channel]."""
    return np.asarray(Image.open(path).convert("RGB"), dtype=int)


@dataclass
class Fragplay:
    """The program in a scratch folder, with no display, no key and folders of its own."""

    folder: Path
    env: dict[str, str] = field(default_factory=dict)

    def environment(self) -> dict[str, str]:
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SHADERTOY_API_KEY")
        inherited = {name: value for name, value in os.environ.items() if name not in hidden}
        own = {"XDG_CACHE_HOME": str(self.folder / ".cache"), "XDG_STATE_HOME": str(self.folder / ".state"),
               "SDL_AUDIODRIVER": "dummy"}
        return inherited | own | self.env

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def run(self, *arguments: object, status: int = 0, stdin: bytes = b"",
            max_memory: int | None = None) -> subprocess.CompletedProcess[bytes]:
        """Runs to the end and checks the exit status."""
        if max_memory and IS_UNDER_WINE:
            max_memory = None  # wine reserves more than any of the limits.

        def cap_memory() -> None:
            resource.setrlimit(resource.RLIMIT_DATA, (max_memory, max_memory))

        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, env=self.environment(), input=stdin,
                              capture_output=True, timeout=300, preexec_fn=cap_memory if max_memory else None)
        skip_if_feature_is_missing(done.stderr.decode(errors="replace"))
        assert done.returncode == status, done.stderr.decode(errors="replace")
        return done

    def fails(self, *arguments: object, status: int = 1, **options: object) -> str:
        """What a run that must fail says."""
        return to_linux_paths(self.run(*arguments, status=status, **options).stderr.decode(errors="replace"))

    def picture(self, source: object, *arguments: object, size: str = "16x8", stdin: bytes = b"") -> np.ndarray:
        """The last frame of a render."""
        self.run("render", source, "-o", ".picture.png", "--size", size, *arguments, stdin=stdin)
        return read_picture(self.folder / ".picture.png")
