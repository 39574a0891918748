"""What the command knows of a job before it runs."""

import configparser
import os
from pathlib import Path

from command import CommandTest, save


class Planning(CommandTest):
    cache = Path("tessera/speeds.ini")

    def with_own_cache(self, *arguments):
        environment = os.environ | {"XDG_CACHE_HOME": str(Path.cwd())}
        return self.tessera(*arguments, env=environment).stdout

    def explain(self, recipe):
        return self.with_own_cache("--explain", recipe)

    def teach(self, log_slowness):
        """Writes that the CPU's median takes so much longer than was thought."""
        device = self.explain("box backend=cpu").rsplit("(", 1)[1].split(")")[0]
        group = "cpu " + self.tessera("--version").stdout.split()[1]
        self.cache.parent.mkdir(exist_ok=True)
        self.cache.write_text(
            f"[{group}]\ndevice={device}\ncomputing=1\nlink=1e12\nmedian={log_slowness}\n"
        )
        return group

    def milliseconds(self):
        text = self.explain("median radius=30 backend=cpu")
        return float(text.split("about ")[1].split()[0])

    def test_each_step_is_explained(self):
        text = self.explain("median radius=7 backend=cpu | gaussian sigma=40 | split")
        for words in "6000x4000", "pass 1, on cpu", "halo 7x7", "= expand of", "result 2", " MB":
            self.assertIn(words, text)

    def test_what_was_learned_lasts_unless_it_is_damaged(self):
        unlearned = self.milliseconds()
        self.teach(2.302585)
        sound = self.cache.read_text()
        self.assertAlmostEqual(self.milliseconds() / unlearned, 10, delta=0.5)
        for damaged in sound[:9], sound.replace("2.302585", "nan"), sound.replace("=1", "=x"):
            self.cache.write_text(damaged)
            self.assertEqual(self.milliseconds(), unlearned)

    def test_jobs_that_defy_what_was_learned_rewrite_it(self):
        group = self.teach(4.99)
        save("a.png", 600, 600, 3)
        self.with_own_cache("median radius=30 backend=cpu", "a.png")
        learned = configparser.ConfigParser()
        learned.read(self.cache)
        self.assertLess(learned[group].getfloat("median"), 4.99)
