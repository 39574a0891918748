"""Kills, full disks and rivals leave nothing partial under an output's name."""

import os
import pty
import resource
import signal
import subprocess
from pathlib import Path

from command import CommandTest, names_in, save
from processes import family, have_ended, named, wait_until

MOST_BYTES = 1 << 20


def limit_files():
    """Writes past the limit fail, as they do on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_BYTES, MOST_BYTES))


def is_half_written(folder):
    try:
        drafts = [path.stat().st_size for path in Path(folder).glob(".tessera-*")]
    except FileNotFoundError:
        return False
    return any(size > 200_000 for size in drafts)


class Accidents(CommandTest):
    def begin_to_write(self, *arguments, folder="out"):
        """Returns the command, and its processes, in the middle of writing b."""
        save("a.png")
        save("b.png", 1500, 1500, 3)
        save("c.png")
        run = subprocess.Popen(
            ["tessera", "-o", "out", *arguments],
            start_new_session=True,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.enterContext(run)
        wait_until(lambda: run.poll() is not None or is_half_written(folder))
        return run, family(run.pid)

    def test_a_killed_run_leaves_no_gimp_and_resumes(self):
        arguments = ["--jobs=1", "binomial", "a.png", "b.png"]
        run, processes = self.begin_to_write(*arguments)
        run.kill()
        run.wait()
        wait_until(lambda: have_ended(processes))
        self.assertEqual([name for name in names_in("out") if name[0] != "."], ["a.png"])
        self.assertEqual(len(list(Path("out").glob(f".tessera-*-{run.pid}-*"))), 1)

        self.assertIn("1 written, 1 already there", self.tessera("-o", "out", *arguments).stderr)
        self.assertEqual(names_in("out"), ["a.png", "b.png"])
        self.assert_binomial("out/b.png", "b.png")

    def test_only_what_a_killed_run_left_is_removed(self):
        """GIMP writes XCF through GIO, which has hidden files of its own."""
        os.makedirs("in/below")
        os.symlink("../../b.png", "in/below/b.png")
        arguments = ["--recursive", "--format=xcf", "binomial", "in"]
        run, processes = self.begin_to_write(*arguments, folder="out/below")
        run.kill()
        run.wait()
        wait_until(lambda: have_ended(processes))
        (draft,) = names_in("out/below")
        others = [".goutputstream-USERS1", draft.replace(f"-{run.pid}-", f"-{os.getpid()}-")]
        for name in others:
            Path("out/below", name).touch()
        self.tessera("-o", "out", "--dry-run", *arguments)
        self.assertIn(draft, names_in("out/below"))
        Path("out/below/b.xcf").touch()
        self.tessera("-o", "out", *arguments)
        self.assertEqual(names_in("out/below"), [*others, "b.xcf"])

    def test_ctrl_c_leaves_no_gimp_and_no_draft(self):
        os.symlink("b.png", "d.png")
        run, processes = self.begin_to_write("--jobs=2", "binomial", "b.png", "d.png", "c.png")
        os.killpg(run.pid, signal.SIGINT)
        self.assertEqual(run.wait(), -signal.SIGINT)
        self.assertEqual(len(named("gimp-console", processes)), 2)
        wait_until(lambda: have_ended(processes))
        self.assertEqual(run.stderr.read(), "tessera: 3 not done, from b.png on\n")
        self.assertEqual(names_in("out"), [])

    def assert_only_b_fails(self, choose_victim, number, reason):
        run, processes = self.begin_to_write("--jobs=1", "binomial", ".")
        os.kill(choose_victim(processes), number)
        said = run.stderr.read()
        self.assertEqual(run.wait(), 1)
        self.assertRegex(said, rf"(?s)\Atessera: ./b.png: {reason}.*2 written, 1 failed\n\Z")
        self.assertEqual(names_in("out"), ["a.png", "c.png"])
        self.assert_binomial("out/c.png", "c.png")

    def test_gimp_dies(self):
        self.assert_only_b_fails(
            lambda processes: named("gimp-console", processes)[0], signal.SIGKILL, "GIMP was killed"
        )

    def test_the_plug_in_dies(self):
        self.assert_only_b_fails(
            lambda processes: named("tessera", processes)[1], signal.SIGKILL, "GIMP stopped early"
        )

    def test_xcf_past_a_limit_on_file_size(self):
        save("large.png", 600, 600, 3)
        save("small.png")
        run = self.tessera("--format=xcf", "box", ".", status=1, preexec_fn=limit_files)
        self.assertRegex(run.stderr, r"\Atessera: ./large.png: .*File too large")
        self.assertEqual(names_in("tessera-out"), ["small.xcf"])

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
