"""Kills, full disks and rivals leave nothing partial under an output's name."""

import os
import pty
import resource
import signal
import subprocess
import time
from pathlib import Path

from command import CommandTest, names_in, save

MOST_BYTES = 1 << 20


def limit_files():
    """Writes past the limit fail, as they do on a full disk."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_BYTES, MOST_BYTES))


def is_half_written(folder):
    try:
        drafts = [path.stat().st_size for path in Path(folder).glob(".tessera-*")]
    except FileNotFoundError:
        return False
    return any(size > 200_000 for size in drafts)


class Accidents(CommandTest):
    def test_a_killed_run_resumes(self):
        save("a.png")
        save("b.png", 1200, 1200, 3)
        arguments = ["-o", "out", "binomial", "a.png", "b.png"]
        with subprocess.Popen(["tessera", *arguments], start_new_session=True) as run:
            while run.poll() is None and not is_half_written("out"):
                time.sleep(0.001)
            os.killpg(run.pid, signal.SIGKILL)
        self.assertEqual([name for name in names_in("out") if name[0] != "."], ["a.png"])
        self.assertEqual(len(list(Path("out").glob(f".tessera-*-{run.pid}-*"))), 1)

        self.assertIn("1 written, 1 already there", self.tessera(*arguments).stderr)
        self.assertEqual(names_in("out"), ["a.png", "b.png"])
        self.assert_binomial("out/b.png", "b.png")

    def test_a_full_disk(self):
        large = ["large.bmp", "large.png", "large.tif"]
        os.mkdir("out")
        for name in large:
            save(name, 600, 600, 3)
            Path("out", name).write_text("old")
        save("small.png")
        run = self.tessera(
            "--force", "-o", "out", "convolve", ".", status=1, preexec_fn=limit_files
        )
        self.assertIn("1 written, 3 failed", run.stderr)
        self.assertEqual(names_in("out"), [*large, "small.png"])
        self.assertEqual({Path("out", name).read_bytes() for name in large}, {b"old"})

    def test_two_runs_into_one_folder_write_each_file_once(self):
        names = [f"{number}.png" for number in range(8)]
        for name in names:
            save(name)
        terminals = [pty.openpty() for _ in range(2)]
        runs = [
            subprocess.Popen(["tessera", "-o", "out", "binomial", *names], stderr=device)
            for _, device in terminals
        ]
        self.assertEqual([run.wait() for run in runs], [0, 0])
        shown = [os.read(screen, 1 << 16).decode() for screen, _ in terminals]
        self.assertIn("] 8 of 8", shown[0])
        self.assertEqual(sum(int(text.split("tessera: ")[1].split()[0]) for text in shown), 8)
        self.assertEqual(names_in("out"), names)
        for name in names:
            self.assert_binomial(f"out/{name}", name)
