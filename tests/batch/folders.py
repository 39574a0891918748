"""--recursive and --dry-run."""

import os
from pathlib import Path

from command import SCRIPT_FU, CommandTest, save


def make(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        save(name)


def everything():
    return sorted(str(path) for path in Path().rglob("*"))


class Folders(CommandTest):
    def plan(self, *arguments):
        before = everything()
        lines = self.tessera("--dry-run", "--recursive", *arguments).stdout.splitlines()
        self.assertEqual(everything(), before)
        return dict(line.replace("\\", "/").split(" -> ") for line in lines)

    def test_the_tree_is_kept_and_a_second_run_finds_nothing_new(self):
        make("in/a.png", "in/x.y/a.png", "in/x.y/z/b.png", "in/.hidden/c.png", "beside/d.png")
        for link, target in {
            "in/alias": "x.y",
            "in/x.y/loop": "..",
            "in/up": "..",
            "in/self": "self",
            "in/far": "../beside",
            "beside/back": "../in",
            "beside/again": ".",
            "in/results": "out",
            "in/early.png": "out/a.png",
        }.items():
            os.symlink(target, link)
        names = ["a.png", "far/d.png", "x.y/a.png", "x.y/z/b.png"]
        arguments = ["-o", "./in/x.y/../out/", "binomial", "in"]
        planned = self.plan(*arguments)
        self.assertEqual(planned, {f"in/{name}": arguments[1] + name for name in names})

        self.tessera("--recursive", *arguments)
        for source, output in planned.items():
            self.assert_binomial(output, source)
        before = everything()
        self.assertIn("0 written, 4 already there", self.tessera("-r", *arguments).stderr)
        self.assertEqual(everything(), before)
        self.assertEqual(self.plan("--force", *arguments), planned)
        self.assertEqual(len(self.plan("--force", "-o", "in/results", "box", "in")), 4)

    def test_the_output_folder_among_the_arguments(self):
        make("in/a.png", "out/old.png")
        self.assertEqual(self.plan("-o", "out", "box", "in", "out"), {"in/a.png": "out/a.png"})

    def test_outputs_beside_their_inputs(self):
        make("in/x/a.jpg", "in/x/a.png", "in/x/b.jpg")
        arguments = ["-o", "in", "--format=png", "box", "in"]
        self.assertEqual(self.plan(*arguments), {"in/x/b.jpg": "in/x/b.png"})
        self.assertIn("both become", self.tessera("-r", "--force", *arguments, status=2).stderr)

    def test_an_output_folder_above_the_inputs(self):
        make("in/x/a.png")
        self.assertEqual(self.plan("-o", ".", "box", "in"), {"in/x/a.png": "./x/a.png"})
        make("in/in/b.png")
        said = self.tessera("-r", "-o", ".", "box", "in", status=2).stderr
        self.assertRegex(
            said, r"in[/\\]in[/\\]b\.png would become \.[/\\]in[/\\]b\.png, among the inputs"
        )

    def test_a_dry_run_counts_what_is_there(self):
        make("in/a.png", "in/b.png", "in/below/c.png", "out/a.tif")
        run = self.tessera("--dry-run", "-o", "out", "--format=tif", "box", "in")
        self.assertEqual(run.stdout, "in/b.png -> out/b.tif\n")
        self.assertIn("1 would be written, 1 at a time, 1 already there", run.stderr)

    def test_scripts_have_the_same_arguments(self):
        make("in/a.png", "in/x/b.png")
        script = """
            (define (batch output . more)
              (apply tessera-batch RUN-NONINTERACTIVE "binomial" '("in") output "" FALSE more))
            (write (list (batch "dry" FALSE 0 FALSE 1 TRUE TRUE)
                         (batch "out" TRUE 0 TRUE 2 TRUE FALSE)))
            (batch "refused" FALSE 50 TRUE 1 FALSE FALSE)"""
        run = self.in_gimp(SCRIPT_FU, script, status=70)
        for words in "((2 0) (2 0))", "in/x/b.png -> dry/x/b.png", "lossless output has no quality":
            self.assertIn(words, run.stdout + run.stderr)
        self.assertEqual(sorted(os.listdir()), ["in", "out"])
        self.assert_binomial("out/x/b.png", "in/x/b.png")
