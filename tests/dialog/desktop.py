"""The desktop as its user has it: widgets by their accessible names, keys, and the screen."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gi
import numpy as np
from gi.repository import GLib

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi  # noqa: E402

Role, State = Atspi.Role, Atspi.StateType

# Only a failing test waits this long.
PATIENCE_S = int(os.environ.get("TESSERA_TEST_PATIENCE", 120))

Atspi.set_timeout(PATIENCE_S * 1000, PATIENCE_S * 1000)


def wait_for[T](what: str, condition: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if outcome := condition():
                return outcome
        except GLib.Error:
            pass  # a widget went away while it was being asked
        time.sleep(0.05)
    raise TimeoutError(f"waited in vain for {what}")


def function_key(number: int) -> str:
    """Its key code. By their names, Debian unstable's xdotool does not deliver these keys."""
    return str(66 + number)


def xdotool(*arguments: object) -> None:
    subprocess.run(["xdotool", *map(str, arguments)], check=True, timeout=PATIENCE_S)


CLIPBOARD = """
import gi, sys
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk
clipboard = Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD)
if sys.argv[1:]:
    clipboard.set_text(sys.argv[1], -1)
print(clipboard.wait_for_text(), flush=True)
if sys.argv[1:]:
    Gtk.main()
"""


def clipboard_text() -> str:
    return subprocess.check_output([sys.executable, "-c", CLIPBOARD], text=True).removesuffix("\n")


@contextmanager
def copied(text: str) -> Iterator[None]:
    """From another program."""
    with subprocess.Popen([sys.executable, "-c", CLIPBOARD, text], stdout=subprocess.PIPE) as owner:
        try:
            assert owner.stdout and owner.stdout.readline()
            yield
        finally:
            owner.kill()


class Widget:
    def __init__(self, accessible: Atspi.Accessible) -> None:
        self.accessible = accessible

    @property
    def name(self) -> str:
        return str(self.accessible.get_name())

    @property
    def role(self) -> Atspi.Role:
        return self.accessible.get_role()

    @property
    def value(self) -> float:
        return float(Atspi.Value.get_current_value(self.accessible))

    @value.setter
    def value(self, value: float) -> None:
        Atspi.Value.set_current_value(self.accessible, value)

    @property
    def rect(self) -> Atspi.Rect:
        return Atspi.Component.get_extents(self.accessible, Atspi.CoordType.SCREEN)

    @property
    def text(self) -> str:
        return str(Atspi.Text.get_text(self.accessible, 0, -1))

    def has(self, state: Atspi.StateType) -> bool:
        return bool(self.accessible.get_state_set().contains(state))

    def children(self) -> list["Widget"]:
        count = self.accessible.get_child_count()
        children = (self.accessible.get_child_at_index(index) for index in range(count))
        return [Widget(child) for child in children if child]

    def showing(self, *roles: Atspi.Role, most: int = 0) -> list["Widget"]:
        every, some = Atspi.CollectionMatchType.ALL, Atspi.CollectionMatchType.ANY
        states = Atspi.StateSet.new([State.SHOWING])
        rule = Atspi.MatchRule.new(states, every, {}, every, roles, some, [], every, False)
        order = Atspi.CollectionSortOrder.CANONICAL
        found = Atspi.Collection.get_matches(self.accessible, rule, order, most, True)
        return [Widget(accessible) for accessible in found]

    def find(self, role: Atspi.Role, name: str | None = None) -> "Widget":
        def search() -> Widget | None:
            matches = self.showing(role, most=0 if name else 1)
            return next((w for w in matches if name in (None, w.name)), None)

        return wait_for(f"the {role.value_nick} {name!r}", search)

    def child(self, prefix: str) -> "Widget":
        """Also finds the items of a closed menu."""

        def search() -> Widget | None:
            return next((w for w in self.children() if w.name.startswith(prefix)), None)

        return wait_for(repr(prefix), search)

    def click(self) -> None:
        wait_for(f"{self.name!r} to be enabled", lambda: self.has(State.SENSITIVE))
        Atspi.Action.do_action(self.accessible, 0)

    def settled_rect(self) -> Atspi.Rect | None:
        """The bus knows of a widget before it is enabled and has its place."""
        before = self.rect
        time.sleep(0.3)
        rect = self.rect
        still = (rect.x, rect.y) == (before.x, before.y) and rect.width > 1
        return rect if still and self.has(State.SENSITIVE) else None

    def point_and_click(self, right: int = 0, down: int = 0) -> None:
        """So far from its middle. Also for what opens a dialog, which would keep the bus waiting."""
        rect = wait_for(f"{self.name!r} to settle", self.settled_rect)
        x, y = rect.x + rect.width // 2 + right, rect.y + rect.height // 2 + down
        xdotool("mousemove", x, y, "click", 1)

    def focus(self) -> None:
        self.accessible.grab_focus()
        wait_for(f"{self.name!r} to have the focus", lambda: self.has(State.FOCUSED))

    def select(self, label: str) -> None:
        """In a combo box."""
        index = self.children()[0].child(label).accessible.get_index_in_parent()
        Atspi.Selection.select_child(self.accessible, index)

    @property
    def selected(self) -> str:
        return str(Atspi.Selection.get_selected_child(self.accessible, 0).get_name())

    def pixels(self) -> np.ndarray:
        rect = self.rect
        crop = f"{rect.width}x{rect.height}+{rect.x}+{rect.y}"
        command = ["import", "-silent", "-window", "root", "-crop", crop, "-depth", "8", "rgb:-"]
        data = subprocess.run(command, check=True, capture_output=True).stdout
        return np.frombuffer(data, np.uint8).reshape(rect.height, rect.width, 3)


def applications(name: str) -> list[Widget]:
    return [app for app in Widget(Atspi.get_desktop(0)).children() if app.name == name]
