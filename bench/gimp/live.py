"""For Python-Fu: what stacks of live effects cost.

Each time is that of rendering the whole visible image, in the chunks that GIMP chooses.
"""

import os
import shlex
import time
from pathlib import Path

from gi.repository import Gimp
from layers import layer_of, photograph

Effect = tuple[str, dict[str, float]]

LOG = Path(os.environ["TESSERA_LOG"])
LARGE = (3000, 2000)
NARROW: Effect = ("gaussian", {"sigma-x": 4.0, "sigma-y": 4.0})
WIDE: Effect = ("gaussian", {"sigma-x": 50.0, "sigma-y": 50.0})
SMALL_MEDIAN: Effect = ("median", {"radius": 2})
WIDE_MEDIAN: Effect = ("median", {"radius": 15})
STACKS = {
    "gaussian 4": [NARROW],
    "5 of gaussian 4": [NARROW] * 5,
    "15 of gaussian 4": [NARROW] * 15,
    "gaussian 50": [WIDE],
    "5 of gaussian 50": [WIDE] * 5,
    "median 2": [SMALL_MEDIAN],
    "10 of median 2": [SMALL_MEDIAN] * 10,
    "median 15": [WIDE_MEDIAN],
    "median 15 above gaussian 4": [NARROW, WIDE_MEDIAN],
}


def append(layer: Gimp.Layer, name: str, settings: dict[str, float]) -> None:
    effect = Gimp.DrawableFilter.new(layer, f"tessera:{name}", name)
    for key, value in settings.items():
        effect.get_config().set_property(key, value)
    layer.append_filter(effect)


def render_ms(layer: Gimp.Layer) -> float:
    began = time.perf_counter()
    visible = Gimp.Layer.new_from_visible(layer.get_image(), layer.get_image(), "visible")
    ended = time.perf_counter()
    visible.delete()
    return 1000 * (ended - began)


def time_stack(effects: list[Effect]) -> tuple[float, float, float]:
    """The milliseconds in all and in Tessera, and the layers' worth of pixels that it computed."""
    layer = layer_of(photograph(LARGE))
    for effect in effects:
        append(layer, *effect)
    LOG.write_text("")
    total = render_ms(layer)
    layer.get_image().delete()
    lines = LOG.read_text().splitlines()
    runs = [dict(field.split("=", 1) for field in shlex.split(line)) for line in lines]
    pixels = sum(int(run["width"]) * int(run["height"]) for run in runs)
    return total, sum(float(run["total_ms"]) for run in runs), pixels / (LARGE[0] * LARGE[1])


def main() -> None:
    print("| Effects, at 3000×2000 | Rendering | In Tessera | Layers computed |")
    print("|---|--:|--:|--:|")
    time_stack([])  # GIMP's first rendering is slower
    print(f"| none | {time_stack([])[0]:.0f} | | |", flush=True)
    for name, effects in STACKS.items():
        total, own, layers = time_stack(effects)
        print(f"| {name} | {total:.0f} | {own:.0f} | {layers:.1f} |", flush=True)


main()
