"""Tessera's dialog, and the menu that opens it."""

import subprocess

import numpy as np
from desktop import Role, State, Widget, applications, wait_for, xdotool
from gi.repository import Gimp

# Each filter's procedure, and where the dialog has it.
FILTERS = {
    "binomial": ("Smoothing", "Binomial"),
    "box": ("Smoothing", "Box"),
    "median": ("Smoothing", "Median"),
    "bilateral": ("Smoothing", "Bilateral"),
    "guided": ("Smoothing", "Guided"),
    "denoise": ("Smoothing", "Denoise"),
    "lens": ("Smoothing", "Lens"),
    "motion": ("Smoothing", "Motion"),
    "gradient": ("Gradient", "Gradient"),
    "laplacian": ("Gradient", "Laplacian"),
    "canny": ("Gradient", "Canny"),
    "ridges": ("Gradient", "Ridges"),
    "high-pass": ("Detail", "High"),
    "normal-map": ("Gradient", "Normal"),
    "sharpen": ("Detail", "Sharpen"),
    "deblur": ("Detail", "Deblur"),
    "convolve": ("Detail", "Convolve"),
}


def press_in_gimp(*keys: str) -> None:
    """GIMP's title names the image once its window is ready for it."""
    title = rf"]-{Gimp.get_images()[-1].get_id()}\.0 .*GIMP$"
    # A search also fails when any window closes during it.
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    window = wait_for("GIMP's window", lambda: subprocess.run(search, capture_output=True).stdout)
    xdotool("windowactivate", "--sync", int(window.split()[0]))
    xdotool("key", *keys)


def middle(pixels: np.ndarray, height: int, width: int) -> np.ndarray:
    top, left = (pixels.shape[0] - height) // 2, (pixels.shape[1] - width) // 2
    return pixels[top : top + height, left : left + width]


class Dialog(Widget):
    def __init__(self) -> None:
        application = wait_for("the plug-in", lambda: applications("tessera"))[0]
        super().__init__(application.find(Role.DIALOG).accessible)
        wait_for("the dialog to have the focus", lambda: self.has(State.ACTIVE))
        self.canvas = self.find(Role.DRAWING_AREA)
        self.status = self.find(Role.STATUS_BAR)

    @classmethod
    def open(cls) -> "Dialog":
        xdotool("mousemove", 0, 0)  # where it raises no tooltip
        press_in_gimp("alt+r", "End", "Right", "s")  # Filters > Tessera > Smooth or Gradient…
        return cls()

    def button(self, name: str) -> Widget:
        return self.find(Role.PUSH_BUTTON, name)

    def slider(self, name: str) -> Widget:
        return self.find(Role.SPIN_BUTTON, name)

    def choose(self, family: str, label: str) -> None:
        self.find(Role.RADIO_BUTTON, family).click()
        self.find(Role.COMBO_BOX, "Filter").select(label)

    def choose_preset(self, position: int) -> None:
        button = self.find(Role.TOGGLE_BUTTON, "Presets")
        xdotool("key", "alt+p")
        wait_for("the presets", lambda: button.has(State.CHECKED))
        xdotool("key", "Home", *["Down"] * position, "Return")

    def type_into(self, field: Widget, text: str) -> None:
        field.accessible.grab_focus()
        wait_for(f"{field.name!r} to have the focus", lambda: field.has(State.FOCUSED))
        xdotool("key", "ctrl+a", "type", "--", text.replace("\n", "\r"))
        wait_for(f"{text!r} to arrive", lambda: field.text == text)

    def drag_preview(self, by_x: int, by_y: int) -> None:
        """From its middle."""
        rect = self.canvas.rect
        x, y = rect.x + rect.width // 2, rect.y + rect.height // 2
        xdotool("mousemove", x, y, "mousedown", 1, "mousemove", x + by_x, y + by_y, "mouseup", 1)

    def wait_for_preview(self, expected: np.ndarray, tolerance: int = 0) -> None:
        """Until the middle of the preview shows these pixels on the screen."""

        def matches() -> bool:
            shown = middle(self.canvas.pixels(), *expected.shape[:2])
            return bool(np.abs(shown.astype(int) - expected).max() <= tolerance)

        wait_for("the preview to show the expected pixels", matches)

    def close(self, button: str) -> None:
        self.button(button).click()
        wait_until_closed()


def wait_until_closed() -> None:
    wait_for("the plug-in to end", lambda: not applications("tessera"))
