"""Script-Fu passes arguments by position too. Append to these lists, but never reorder them."""

import re

from gi.repository import Gimp, GObject
from harness import GimpTest, call, noise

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
    "clarity": "amount range border light backend",
    "deblur": "blur size angle noise border light backend",
    "high-pass": "background size mode offset border light backend",
    "ridges": "sigma scales polarity gain border light backend",
    "split": "method size border light backend",
}
# After result. A filter that is in the table above gains its arguments here, and counts them in its
# descriptor's late_params.
LATE_ARGUMENTS = {
    "median": "threshold",
    "guided": "amount texture",
    "normal-map": "sigma invert",
    "sharpen": "channels",
}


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

    def test_a_number_out_of_range_is_refused(self):
        layer = self.new_layer(noise(9, 9, 3))
        for name, key, value, words in (
            ("median", "radius", 501, "0 to 500, not 501"),
            ("median", "radius", -(2**31), "0 to 500, not -2147483648"),
            ("gaussian", "sigma-y", 1500.00001, "0 to 1500, not 1500.00001"),
            ("canny", "low", -1e300, "not -1e+300"),
        ):
            status = call(name, layer, **{key: value}).index(0)
            error = Gimp.get_pdb().get_last_error()
            self.assertEqual(status, Gimp.PDBStatusType.CALLING_ERROR)
            self.assertRegex(error, f"^{key} is out of range: .*{re.escape(words)}$")
        self.assertEqual(layer.get_image().get_layers(), [layer])

    def test_every_number_reaches_the_check_and_tells_its_range(self):
        for name in ARGUMENTS:
            for spec in Gimp.get_pdb().lookup_procedure(f"tessera-{name}").get_arguments():
                if spec.value_type in (GObject.TYPE_INT, GObject.TYPE_DOUBLE):
                    self.assertGreaterEqual(min(-spec.minimum, spec.maximum), 2**31 - 1)
                    self.assertRegex(spec.blurb, r" \(\S+ to \S+\)$")
