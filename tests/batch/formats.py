"""Each row of the table of formats in docs/batch.md holds what it says, and warns of the rest."""

import io
import re
from pathlib import Path

import numpy as np
import tifffile
from command import names_in, noise
from conversions import LACKING, LOSSY, ConversionTest
from pictures import (
    EXR_Y,
    HEIGHT,
    IS_GIMP_3_0,
    ORIENTATION,
    WIDTH,
    chunks_of,
    from_light,
    oriented,
    pillow,
    primaries_in,
    read,
    rounded,
    scene,
    shown,
    tags_in,
    to_light,
    tool,
    wide_profile,
    write_deep,
    write_exr,
)
from PIL import Image, ImageCms

MANUAL = Path(__file__).parents[2] / "docs/batch.md"
LINEAR = "exr", "pfm"
PALETTE = 0.05


def table():
    """By each format's first extension, the manual's cells under their headings."""
    lines = re.search(r"^\| Format \|.*?\n\n", MANUAL.read_text(), re.MULTILINE | re.DOTALL)[0]
    headings, _, *rows = (
        [c.strip() for c in line.split("|")[1:-1]] for line in lines.split("\n")[:-2]
    )
    return {row[0].split(",")[0]: dict(zip(headings, row, strict=True)) for row in rows}


def as_srgb(stored, profile):
    source, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
    return np.asarray(ImageCms.profileToProfile(pillow(stored), source, srgb)) / 255


def luminance(colours):
    return from_light(to_light(colours) @ [[0.2225], [0.7169], [0.0606]])


def profile_in(name):
    if name.endswith(".jxl"):
        tool("djxl", name, "-", "--output_format", "pam", "--icc_out=profile.icc")
        return Path("profile.icc").read_bytes()
    return tool("exiftool", "-b", "-ICC_Profile", name)


class Formats(ConversionTest):
    def write_inputs(self):
        """One that asks for all a format can hold of pixels, and one of metadata."""
        Path("in").mkdir()
        write_deep("in/deep.png", scene(4))
        pillow(scene(2)).save("in/grey.png")
        tags = oriented(6)
        tags[0x13B] = "Ansel"
        options = {"exif": tags, "icc_profile": wide_profile(), "dpi": (240, 240)}
        pillow(0.3 + 0.4 * scene()).save("in/tagged.png", **options)
        tool(
            *[
                "exiftool",
                "-overwrite_original",
                "-XMP:Label=Keeper",
                "-IPTC:City=Oslo",
                "-Comment=Hi",
                "in/tagged.png",
            ]
        )

    def expected_losses(self, extension, row):
        def lacks(heading):
            return not row[heading]

        colours = {"colour": extension == "pgm", "colours": extension == "gif"}
        alpha = {"transparency": row["Alpha"] != "yes"}
        profile = lacks("Profile") or (row["Profile"] == "on 3.2" and IS_GIMP_3_0)
        tagged = {"the colour profile": profile, "IPTC": "IPTC" not in row["Tags"]}
        tagged |= dict.fromkeys(["Exif", "XMP"], lacks("Tags"))
        tagged |= {"resolution": lacks("Resolution"), "comment": lacks("Comment")}
        deep = {"16 bits of depth": not re.search("16|float", row["Depth"])}
        losses = {"deep": deep | alpha | colours, "grey": alpha, "tagged": tagged | colours}
        return {
            name: [word for word, is_lost in words.items() if is_lost]
            for name, words in losses.items()
        }

    def assert_losses(self, warning, expected):
        named = [loss.split(" (")[0] for loss in warning.partition("over: ")[2].split("; ") if loss]
        self.assertEqual(len(named), len(expected), f"{warning} is not {expected}")
        for words in expected:
            self.assertTrue(any(loss.endswith(words) for loss in named), f"{words}: {warning}")

    def check_pixels(self, extension, row):
        tolerance = {"jpg": LOSSY, "exr": 1e-3}.get(extension, 0.6 / 255)
        for name, values in ("deep", rounded(scene(4), 16)), ("grey", rounded(scene(2))):
            colour, alpha = to_light(values[..., :-1]), values[..., -1:]
            if row["Alpha"] == "1 bit":
                kept = read(f"out/{name}.gif")[..., 3:]
                self.assert_close(kept, np.round(alpha))
                continue
            if not row["Alpha"]:
                colour, alpha = colour * alpha + 1 - alpha, alpha[..., :0]
            colour = colour * alpha if extension == "exr" else colour
            colour = colour if extension in LINEAR else from_light(colour)
            colour = luminance(colour) if extension == "pgm" and name == "deep" else colour
            bits = {"16": 16, "12": 12}.get(row["Depth"][:2].strip(), 0) if name == "deep" else 0
            within = (
                2.1 / 2**bits
                if bits and row["Alpha"]
                else tolerance
                if row["Alpha"]
                else max(tolerance, 1.1 / 255)
            )
            self.assert_picture(f"out/{name}.{extension}", np.dstack([colour, alpha]), within)

    def check_tagged(self, extension, row, tags):
        name = f"out/tagged.{extension}"
        is_tagged = row["Orientation"] == "tag"
        self.assertEqual(tags.get("EXIF:Orientation", 1), 6 if is_tagged else 1)
        stored = read("in/tagged.png") if is_tagged else shown(read("in/tagged.png"), 6)
        if row["Profile"] == "primaries":
            self.assert_picture(name, stored**2.2, 2e-3)
            self.assert_close(
                primaries_in(name)[[1, 3]], np.array([[0.2301, 0.7016], [0.3457, 0.3585]]), 1e-3
            )
        elif row["Profile"] == "yes" or (
            row["Profile"] and not (extension == "psd" and IS_GIMP_3_0)
        ):
            self.assert_close(
                as_srgb(read(name), profile_in(name)),
                as_srgb(stored, wide_profile()),
                LOSSY if extension == "jpg" else 1.1 / 255,
            )
        else:
            plain = as_srgb(stored, wide_profile())
            plain = {"pgm": luminance, "pfm": to_light}.get(extension, np.asarray)(plain)
            self.assert_picture(name, plain, PALETTE if extension == "gif" else 1.6 / 255)
        words = {str(value) for value in tags.values()}
        self.assertEqual({"Ansel", "Keeper"} <= words, bool(row["Tags"]))
        self.assertEqual("Oslo" in words, "IPTC" in row["Tags"])
        self.assertEqual("Hi" in words, bool(row["Comment"]))
        self.assertEqual(bool({"240", "9449"} & words), bool(row["Resolution"]))

    def test_every_format(self):
        self.write_inputs()
        rows = table()
        offered = self.tessera("--format", "?", "box", "in", status=2).stderr.split("formats are ")[
            1
        ]
        listed = [name for row in rows.values() for name in row["Format"].split(", ")]
        self.assertEqual(offered.strip().split(", "), sorted(listed))
        rows = {extension: row for extension, row in rows.items() if extension not in LACKING}
        said = {extension: self.convert("--format", extension, "in") for extension in rows}
        tags = tags_in("out")
        for extension, row in rows.items():
            for name, losses in self.expected_losses(extension, row).items():
                with self.subTest(f"{name}.{extension}"):
                    self.assert_losses(said[extension].get(f"in/{name}.png", ""), losses)
            if extension != "xcf":
                with self.subTest(extension):
                    self.check_pixels(extension, row)
                    self.check_tagged(extension, row, tags.get(f"out/tagged.{extension}", {}))

        # And from every format, as one that holds everything shows it.
        for extension in rows:
            Path(f"out/tagged.{extension}").rename(f"in/{extension}.{extension}")
        said = self.convert("--format", "tif", *(f"in/{e}.{e}" for e in rows), folder="back")
        self.assert_said(said, {"in/xcf.xcf": r"over: the layers \(they were merged\)$"})
        tags = tags_in("back")
        upright = as_srgb(shown(read("in/tagged.png"), 6), wide_profile())
        for extension, row in rows.items():
            with self.subTest(f"from {extension}"):
                name = f"back/{extension}.tif"
                colours = shown(read(name)[..., :3], tags[name].get("EXIF:Orientation", 1))
                if extension in LINEAR:
                    colours = colours ** (1 / 2.2) if extension == "exr" else from_light(colours)
                if row["Profile"] and not (extension == "psd" and IS_GIMP_3_0):
                    colours = as_srgb(
                        colours, wide_profile() if extension == "exr" else profile_in(name)
                    )
                self.assert_close(
                    colours, luminance(upright) if extension == "pgm" else upright, PALETTE
                )
                words = {str(value) for value in tags[name].values()}
                self.assertEqual({"Ansel", "Keeper"} <= words, bool(row["Tags"]))
                self.assertEqual("Hi" in words, bool(row["Comment"]))
                self.assertEqual("240" in words, bool(row["Resolution"]))

    def test_every_orientation_of_photographs(self):
        for orientation in range(1, 9):
            for kind in "jpg", "png", "webp":
                options = {"exif": oriented(orientation), "quality": 98, "lossless": True}
                pillow(scene()).save(f"{orientation}-{kind}.{kind}", **options)
            tool("cjxl", f"{orientation}-jpg.jpg", f"{orientation}-jxl.jxl")
            tool(
                "heif-enc",
                "-A",
                "-q",
                "95",
                f"{orientation}-jpg.jpg",
                "-o",
                f"{orientation}-avif.avif",
            )
        self.assertEqual(self.convert("--format", "tif", "."), {})
        self.assertEqual(len(names_in("out")), 40)
        for name in names_in("out"):
            with tifffile.TiffFile(f"out/{name}") as tiff, self.subTest(name):
                tagged = tiff.pages[0].tags.valueof(ORIENTATION, 1)
                self.assertEqual(tagged, 1 if name[2:-4] in ("avif", "jxl") else int(name[0]))
                self.assert_close(
                    shown(read(f"out/{name}"), tagged), shown(scene(), int(name[0])), LOSSY
                )

    def test_normal_maps_are_data(self):
        flat = np.full((HEIGHT, WIDTH, 1), 0.25)
        pillow(flat).save("grey.png")
        pillow(flat.repeat(3, 2)).save("wide.jpg", icc_profile=wide_profile())
        write_exr("linear.exr", flat, EXR_Y)
        for extension in "exr", "png", "jpg", "tif", "jxl":
            said = self.convert("--format", extension, ".", recipe="normal-map")
            self.assertLessEqual(said.keys(), {"linear.exr"})
        self.assertEqual(len(names_in("out")), 15)
        for name in names_in("out"):
            self.assert_picture(
                f"out/{name}", np.broadcast_to([0.5, 0.5, 1], (HEIGHT, WIDTH, 3)), 1.6 / 255
            )
        self.assertEqual(
            [key for tags in tags_in("out").values() for key in tags if "ICC" in key], []
        )
        self.assertFalse({"sRGB", "gAMA"} & dict(chunks_of("out/linear.png")).keys())

    def test_quality_lossless_and_strict(self):
        grain = Image.fromarray(noise(HEIGHT, WIDTH, 3))
        grain.save("photo.jpg", quality=95)
        grain.save("exact.webp", lossless=True)
        grain.save("lossy.webp")
        self.assertEqual(self.convert("--quality", "40", "--strict", ".", folder="low"), {})
        grain.save("forty.jpeg", quality=40)
        with Image.open("low/photo.jpg") as low, Image.open("forty.jpeg") as forty:
            self.assertEqual(low.quantization, forty.quantization)
        self.assertIn(b"VP8 ", Path("low/exact.webp").read_bytes())

        grain.convert("CMYK").save("inks.tif")
        for name, options in ("hole.jpg", {}), ("hole.tif", {"compression": "tiff_adobe_deflate"}):
            grain.save(name, **options)
            with open(name, "r+b") as file:
                file.seek(800)
                file.write(b"\xff\xd0" * 8)
        names = "photo.jpg", "lossy.webp", "inks.tif", "hole.jpg", "hole.tif"
        said = self.convert("--lossless", "--strict", *names, status=1)
        expected = {"photo.jpg": "^strict.*never lossless", "inks.tif": "^strict.*CMYK"}
        self.assert_said(said, expected | {"hole.jpg": "damaged", "hole.tif": "damaged"})
        self.assertEqual(names_in("out"), ["lossy.webp"])
        self.assert_picture("out/lossy.webp", read("lossy.webp"))
