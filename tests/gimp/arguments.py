"""Script-Fu passes arguments by position too. Append to these lists, but never reorder them."""

from gi.repository import Gimp
from harness import GimpTest

# After run-mode, image and drawables, and before source and result.
ARGUMENTS = {
    "gaussian": "sigma-x sigma-y border light backend outside",
    "binomial": "radius border light backend outside",
    "box": "radius-x radius-y step-x step-y border light backend outside",
    "median": "radius percentile shape border backend outside",
    "bilateral": "sigma-space sigma-range border light backend outside",
    "guided": "radius epsilon border light backend outside",
    "denoise": "quality noise luma chroma border light backend outside",
    "lens": "radius blades angle highlights border light backend outside",
    "depth-of-field": "radius blades angle highlights map focus border light backend outside",
    "motion": "length angle border light backend outside",
    "gradient": "operator component channels gain offset border light backend",
    "laplacian": "sigma channels gain offset border light backend",
    "canny": "sigma low high border light backend",
    "normal-map": "operator strength flip-y border light backend",
    "convolve": "kernel divisor offset border light backend",
    "sharpen": "sigma amount threshold border light backend",
    "deblur": "blur size angle noise border light backend",
    "high-pass": "background size mode offset border light backend",
    "ridges": "sigma scales polarity gain border light backend",
    "split": "method size border light backend",
}
# After result. A filter that is in the table above gains its arguments here, and counts them in its
# descriptor's late_params.
LATE_ARGUMENTS = {"median": "threshold"}


class Arguments(GimpTest):
    def test_procedures_keep_their_order(self):
        pdb = Gimp.get_pdb()
        found = {}
        for name in pdb.query_procedures("^tessera-", *[""] * 7):
            keys = [spec.name for spec in pdb.lookup_procedure(name).get_arguments()]
            if "source" in keys:
                found[name.removeprefix("tessera-")] = " ".join(keys[3:])
        expected = {
            name: f"{early} source result {LATE_ARGUMENTS.get(name, '')}".strip()
            for name, early in (ARGUMENTS | {"recipe": "recipe"}).items()
        }
        self.assertEqual(found, expected)
