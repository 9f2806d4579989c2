"""scripts/windows/test puts tests/cli on the import path."""
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")
from harness import Fragplay  # noqa: E402
from loopback_site import site  # noqa: E402, F401
from window_fixtures import play, screen  # noqa: E402, F401


@pytest.fixture
def fragplay(tmp_path: Path) -> Fragplay:
    return Fragplay(tmp_path)
