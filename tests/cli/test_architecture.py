"""The runtime library's structure: its layers, its exported symbols and its independence of the command line."""
import re
import subprocess
from pathlib import Path

from harness import PROGRAM, ROOT

SOURCE_DIRECTORY = ROOT / "runtime/src"
PUBLIC_HEADERS = sorted((ROOT / "runtime/include/fragplay").glob("*.hpp"))
SOURCE_FILES = sorted(SOURCE_DIRECTORY.rglob("*.[ch]pp"))
LAYERS = re.search(r"foreach\(layer ([^)]+)\)", (ROOT / "runtime/CMakeLists.txt").read_text())[1].split() + ["cpu"]

# Any other public header belongs to the lowest layer that has its name, or a source file of its name.
HEADER_LAYERS = {
    "audio": "media",
    "error_code": "base",
    "export": "base",
    "frame": "playback",
    "media": "base",
    "project": "base",
    "project_io": "project",
    "shader": "glsl",
    "strings": "base",
    "texels": "base",
}


def get_layer(path: Path) -> str:
    if path.is_relative_to(SOURCE_DIRECTORY):
        return path.relative_to(SOURCE_DIRECTORY).parts[0]
    if path.stem in HEADER_LAYERS:
        return HEADER_LAYERS[path.stem]
    layers = [layer for layer in LAYERS
              if layer == path.stem or (SOURCE_DIRECTORY / layer / f"{path.stem}.cpp").exists()]
    assert layers, f"add {path.name} to HEADER_LAYERS"
    return layers[0]


def test_no_file_includes_a_higher_layer() -> None:
    upward_includes = []
    for path in PUBLIC_HEADERS + SOURCE_FILES:
        for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
            is_public = name.startswith("fragplay/")
            assert is_public or path not in PUBLIC_HEADERS, f"the public header {path.name} includes {name}"
            included = ROOT / "runtime/include" / name if is_public else SOURCE_DIRECTORY / name
            if LAYERS.index(get_layer(included)) > LAYERS.index(get_layer(path)):
                upward_includes.append(f"{path.relative_to(ROOT)} includes {name}")
    assert upward_includes == []


def test_the_library_exports_only_what_its_public_headers_declare() -> None:
    listing = subprocess.check_output(
        ["nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols", PROGRAM.parent / "lib/libfragplay.so"],
        text=True)
    exported_names = {re.sub(r"^(typeinfo|typeinfo name|vtable) for |\[abi:\w+\]|\(.*", "", symbol)
                      for symbol in listing.splitlines()}
    assert {"fragplay::compile", "fragplay::Renderer::draw", "fragplay::Error"} <= exported_names

    headers = "\n".join(re.sub(r"//.*", "", path.read_text()) for path in PUBLIC_HEADERS)
    function_names = re.findall(r"^FRAGPLAY_API [^(;]*?(\w+)\(", headers, re.MULTILINE)
    # Engine is opaque to hosts. The CPU engine's module derives from it.
    class_names = re.findall(r"(?:class|struct) FRAGPLAY_API (\w+)", headers) + ["Engine"]
    public_name = re.compile(
        rf"fragplay::(\w+::)?({'|'.join(function_names)})|fragplay::({'|'.join(class_names)})(::[^:]+){{0,2}}")
    assert sorted(name for name in exported_names if not public_name.fullmatch(name)) == []


def test_the_library_names_no_command_line_option() -> None:
    manual = subprocess.check_output([PROGRAM, "manual"], text=True).replace("\\-", "-")
    options = set(re.findall(r"--[a-z][a-z-]+", manual))
    assert {"--engine", "--allow-read"} <= options
    # Image sequences store their settings in the syntax of options, as a file format.
    stored_formats = {SOURCE_DIRECTORY / "record/resume.cpp"}
    mentions = [f"{path.relative_to(ROOT)}: {option}"
                for path in SOURCE_FILES if path not in stored_formats
                for literal in re.findall(r'"(?:[^"\\\n]|\\.)*"', path.read_text())
                for option in re.findall(r"--[a-z][a-z-]+", literal) if option in options]
    assert mentions == []


def test_the_code_avoids_constructs_that_compile_only_here() -> None:
    violations = []
    for path in SOURCE_FILES + sorted((ROOT / "player").rglob("*.[ch]pp")):
        text = path.read_text()
        if "fmt::join" in text and "<fmt/ranges.h>" not in text:
            violations.append(f"{path.relative_to(ROOT)}: fmt::join needs <fmt/ranges.h> from fmt 11 on")
        if ".native()" in text:
            violations.append(f"{path.relative_to(ROOT)}: path::native() is a wide string on Windows")
    assert violations == []


def test_system_specific_code_is_in_one_file_for_each_system() -> None:
    system_code = re.compile(r"#include <(sys/\w+|unistd|fcntl|pthread|dlfcn|iconv|wordexp|windows|io|EGL/\w+)\.h>")
    violations = []
    for path in PUBLIC_HEADERS + SOURCE_FILES + sorted((ROOT / "player").rglob("*.[ch]pp")):
        text = path.read_text()
        is_system_file = path.parent.name == "platform" and path.stem.endswith(("_linux", "_windows"))
        if re.search(r"\b_WIN32\b", text) or (system_code.search(text) and not is_system_file):
            violations.append(str(path.relative_to(ROOT)))
    assert violations == []
