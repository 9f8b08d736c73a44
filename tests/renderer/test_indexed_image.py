from dataclasses import FrozenInstanceError, fields, replace

import numpy as np
import pytest

from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import OPACITY_STEPS

pytestmark = pytest.mark.quick


def test_a_sprite_is_a_frozen_dataclass_that_gives_back_its_paint():
    paint = np.array([[0, OPACITY_STEPS << 16 | 255 << 8]], dtype=np.uint32)

    moved = replace(Sprite(1, 2, paint), left=5)

    assert [field.name for field in fields(moved)] == ["left", "top", "paint"]
    assert (moved.left, moved.top, moved.paint.tolist()) == (5, 2, paint.tolist())
    assert moved.paint.dtype == np.uint32
    with pytest.raises(FrozenInstanceError):
        moved.paint = paint
    with pytest.raises(TypeError, match="paint"):
        Sprite(1, 2)
