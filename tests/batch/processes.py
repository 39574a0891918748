"""The processes that the command starts."""

import time
from contextlib import suppress
from pathlib import Path


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.002)


def family(process):
    """Their names by their ids, parents first."""
    names = {}
    with suppress(OSError):
        names[process] = Path(f"/proc/{process}/comm").read_text().strip()
        for child in Path(f"/proc/{process}/task/{process}/children").read_text().split():
            names |= family(int(child))
    return names


def named(start, processes):
    return [process for process, name in processes.items() if name.startswith(start)]


def has_ended(process):
    try:
        return ") Z " in Path(f"/proc/{process}/stat").read_text()
    except OSError:
        return True


def have_ended(processes):
    return all(map(has_ended, processes))
