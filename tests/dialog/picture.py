"""An image open in GIMP, with its pixels as arrays."""

import numpy as np
from desktop import wait_for
from gi.repository import Gegl, Gimp

FORMAT = "R'G'B' u8"


def pixels_of(layer: Gimp.Layer) -> np.ndarray:
    width, height = layer.get_width(), layer.get_height()
    rect = Gegl.Rectangle.new(0, 0, width, height)
    data = layer.get_buffer().get(rect, 1.0, FORMAT, Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, np.uint8).reshape(height, width, 3)


class Picture:
    def __init__(self, pixels: np.ndarray) -> None:
        height, width = pixels.shape[:2]
        self.pixels = pixels
        self.image = Gimp.Image.new(width, height, Gimp.ImageBaseType.RGB)
        kind, mode = Gimp.ImageType.RGB_IMAGE, Gimp.LayerMode.NORMAL
        self.layer = Gimp.Layer.new(self.image, "Photo", width, height, kind, 100, mode)
        self.image.insert_layer(self.layer, None, 0)
        buffer = self.layer.get_buffer()
        buffer.set(Gegl.Rectangle.new(0, 0, width, height), FORMAT, pixels.tobytes())
        buffer.flush()
        self.display = Gimp.Display.new(self.image)
        Gimp.displays_flush()

    def layer_names(self) -> list[str]:
        return [layer.get_name() for layer in self.image.get_layers()]

    def wait_for_layer(self, prefix: str) -> Gimp.Layer:
        """The plug-in has finished once the layer is selected and no scratch image is left."""

        def finished() -> bool:
            selected = [layer.get_name() for layer in self.image.get_selected_layers()]
            return selected[0].startswith(prefix) and Gimp.get_images() == [self.image]

        wait_for(f"the layer {prefix!r}", finished)
        return self.image.get_selected_layers()[0]

    def flattened(self) -> np.ndarray:
        copy = self.image.duplicate()
        pixels = pixels_of(copy.flatten())
        copy.delete()
        return pixels

    def call(self, name: str, mode: Gimp.RunMode, **arguments: object) -> Gimp.Layer:
        procedure = Gimp.get_pdb().lookup_procedure(f"tessera-{name}")
        config = procedure.create_config()
        config.set_core_object_array("drawables", [self.layer])
        for key, value in {"run_mode": mode, "image": self.image, **arguments}.items():
            config.set_property(key, value)
        return procedure.run(config).index(1)

    def scripted(self, name: str, **arguments: object) -> np.ndarray:
        """How the image would look after a script's call of tessera-NAME."""
        layer = self.call(name, Gimp.RunMode.NONINTERACTIVE, **arguments)
        pixels = self.flattened()
        self.image.remove_layer(layer)
        self.image.set_selected_layers([self.layer])
        return pixels
