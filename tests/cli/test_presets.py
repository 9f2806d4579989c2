"""The generated textures have the properties that shaders written for the site's rely on."""
import zlib

import numpy as np
import pytest

from harness import Fragplay, image_code
from media_fixtures import FACES


def preset(fragplay: Fragplay, name: str, side: int) -> np.ndarray:
    """RGBA as [row from the top of the file, column, channel]."""
    fetch = f"texelFetch(iChannel0, ivec2(coord) % {side}, 0)"
    source = fragplay.write("s.glsl", image_code(f"coord.x < {side}. ? {fetch} : {fetch}.aaaa"))
    picture = fragplay.picture(source, "--channel0", f"preset:{name}", size=f"{2 * side}x{side}")
    return np.dstack([picture[:, :side], picture[:, side:, 0]])


def low_frequency_share(levels: np.ndarray) -> float:
    """The power below an eighth of a cycle a texel, as a fraction of what white noise has there."""
    power = abs(np.fft.fft2(levels - levels.mean())) ** 2
    frequency = np.fft.fftfreq(len(levels))
    return power[np.hypot(frequency[:, None], frequency) < 1 / 8].mean() / power.mean()


def test_medium_noise_repeats_itself_37_17_away(fragplay: Fragplay) -> None:
    noise = preset(fragplay, "RGBA Noise Medium", 256)
    assert (np.roll(noise[..., [0, 2]], (17, 37), (0, 1)) == noise[..., [1, 3]]).all()
    assert abs(np.corrcoef(noise[..., 0].flat, noise[..., 2].flat)[0, 1]) < 0.02
    assert low_frequency_share(noise[..., 0]) == pytest.approx(1, abs=0.1)
    assert noise.mean() == pytest.approx(127.5, abs=1)


def test_small_noise_has_the_next_blue_in_alpha(fragplay: Fragplay) -> None:
    noise = preset(fragplay, "rgba-noise-small", 64)
    assert (noise[:, :-1, 3] == noise[:, 1:, 2]).all() and noise.std() > 70


def test_bayer_is_an_ordered_dither_in_red(fragplay: Fragplay) -> None:
    bayer = preset(fragplay, "bayer", 8)
    assert bayer[0, :, 0].tolist() == [0, 128, 32, 160, 8, 136, 40, 168]
    assert sorted(bayer[..., 0].flat) == list(range(0, 256, 4))
    assert (bayer[..., 1:] == [0, 0, 255]).all()


def test_blue_noise_is_even_and_has_no_low_frequencies(fragplay: Fragplay) -> None:
    noise = preset(fragplay, "blue-noise", 1024)
    for channel in np.moveaxis(noise, 2, 0):
        assert (np.bincount(channel.flat) == 4096).all()
        assert low_frequency_share(channel) < 0.01
    assert abs(np.corrcoef(noise.reshape(-1, 4).T) - np.eye(4)).max() < 0.01


def test_the_font_has_coverage_distance_and_gradient(fragplay: Fragplay) -> None:
    cells = preset(fragplay, "font", 1024).reshape(16, 64, 16, 64, 4).swapaxes(1, 2).reshape(256, 64, 64, 4)
    assert [code for code in range(256) if cells[code, ..., 0].max() < 128] == [32, 127, 160, 173]
    assert ((cells[..., 0] > 200) <= (cells[..., 3] < 128)).all() and ((cells[..., 0] < 50) <= (cells[..., 3] >= 128)).all()
    letter = cells[ord("L")]
    assert letter[30, 23, 0] == letter[47, 40, 0] == 255 and letter[20, 40, 0] == 0
    assert letter[30, 2, 3] - letter[30, 10, 3] == pytest.approx(8 * 255 / 64, abs=1)
    assert letter[30, 2, 1:3] == pytest.approx([0, 128], abs=1)
    assert letter[60, 32, 1:3] == pytest.approx([128, 255], abs=1)


def test_gray_3d_noise_is_the_start_of_the_rgba_one(fragplay: Fragplay) -> None:
    source = fragplay.write("s.glsl", image_code(
        "vec4(texelFetch(iChannel0, ivec3(coord.x, 0, 0), 0).rg,"
        "     texelFetch(iChannel1, ivec3(int(coord.x) / 4, 0, 0), 0)[int(coord.x) % 4], 1)"))
    row = fragplay.picture(source, "--channel0", "preset:Grey Noise3D", "--channel1", "preset:rgba-noise-3d", size="32x1")[0]
    assert (row[:, 0] == row[:, 2]).all() and row[:, 0].std() > 50 and not row[:, 1].any()


def test_the_sky_is_blue_above_and_dark_below(fragplay: Fragplay) -> None:
    above, below = fragplay.picture(fragplay.write("s.glsl", FACES), "--channel0", "preset:sky", size="6x1")[0, 2:4]
    assert above[2] > 180 and below.max() < 130


@pytest.mark.parametrize("name, side, checksum", [
    ("gray-noise-medium", 256, 1702786237), ("gray-noise-small", 64, 2865335483), ("pebbles", 512, 487342912),
    ("picture", 512, 361172158)])
def test_a_preset_is_the_same_on_every_machine(fragplay: Fragplay, name: str, side: int, checksum: int) -> None:
    assert zlib.crc32(preset(fragplay, name, side).astype(np.uint8).tobytes()) == checksum


def test_an_unknown_preset_lists_the_others(fragplay: Fragplay) -> None:
    said = fragplay.fails("render", fragplay.write("s.glsl", FACES), "--channel0", "preset:wood", "-o", "o.png", status=2)
    assert "wood" in said and "blue-noise" in said
