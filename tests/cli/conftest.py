from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")
from harness import Fragplay  # noqa: E402


@pytest.fixture
def fragplay(tmp_path: Path) -> Fragplay:
    return Fragplay(tmp_path)
