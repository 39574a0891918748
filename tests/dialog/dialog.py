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
    "clarity": ("Detail", "Clarity"),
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


def menu_item(parent: Widget, name: str) -> Widget:
    """A heading may have the same name."""

    def search() -> Widget | None:
        items = parent.showing(Role.MENU_ITEM, Role.MENU)
        return next((i for i in items if i.name == name and i.has(State.SENSITIVE)), None)

    return wait_for(f"the menu item {name!r}", search)


class Editor(Widget):
    """A dialog with the column of controls."""

    def __init__(self) -> None:
        self.application = wait_for("the plug-in", lambda: applications("tessera"))[0]
        super().__init__(self.application.find(Role.DIALOG).accessible)
        self.wait_for_focus()

    def wait_for_focus(self) -> None:
        wait_for("the dialog to have the focus", lambda: self.has(State.ACTIVE))

    def button(self, name: str) -> Widget:
        return self.find(Role.PUSH_BUTTON, name)

    def slider(self, name: str) -> Widget:
        return self.find(Role.SPIN_BUTTON, name)

    def combo(self, name: str) -> Widget:
        return self.find(Role.COMBO_BOX, name)

    def choose(self, family: str, label: str) -> None:
        self.find(Role.RADIO_BUTTON, family).click()
        self.combo("Filter").select(label)

    def choose_from_menu(self, keys: str, button: str, *path: str) -> None:
        toggle = self.find(Role.TOGGLE_BUTTON, button)
        xdotool("key", keys)
        item = self.application
        for name in path:
            item = menu_item(item, name)
            item.point_and_click()
        wait_for("the menu to close", lambda: not toggle.has(State.CHECKED))
        xdotool("mousemove", 0, 0)

    def choose_preset(self, *path: str) -> None:
        self.choose_from_menu("alt+p", "Presets", *path)

    def add_step(self, label: str) -> None:
        self.choose_from_menu("ctrl+t", "Add Step", label)

    def wait_for_steps(self, *expected: str) -> None:
        """As listed, with a - before each that is off."""

        def listed() -> tuple[str, ...]:
            cells = self.showing(Role.TABLE_CELL)
            return tuple(
                "-" * (not tick.has(State.CHECKED)) + " ".join(text.name.split())
                for tick, text in zip(cells[::2], cells[1::2], strict=False)
            )

        wait_for(f"the steps {expected}", lambda: listed() == expected)

    def wait_for_notice(self, part: str) -> None:
        wait_for(repr(part), lambda: any(part in text.name for text in self.showing(Role.ALERT)))

    def type_into(self, field: Widget, text: str) -> None:
        field.focus()
        xdotool("key", "ctrl+a", "type", "--", text.replace("\n", "\r"))
        wait_for(f"{text!r} to arrive", lambda: field.text == text)

    def close(self, button: str) -> None:
        self.button(button).click()
        wait_until_closed()


class Dialog(Editor):
    def __init__(self) -> None:
        super().__init__()
        self.canvas = self.find(Role.DRAWING_AREA)
        self.status = self.find(Role.STATUS_BAR)

    @classmethod
    def open(cls) -> "Dialog":
        xdotool("mousemove", 0, 0)  # where it raises no tooltip
        press_in_gimp("alt+r", "End", "Right", "s")  # Filters > Tessera > Smoothing, Gradient…
        return cls()

    def click_preview(self, right: int, down: int) -> None:
        self.canvas.point_and_click(right, down)
        xdotool("mousemove", 0, 0)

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


def wait_until_closed() -> None:
    wait_for("the plug-in to end", lambda: not applications("tessera"))
