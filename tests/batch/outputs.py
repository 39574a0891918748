"""What a batch writes. Each test starts GIMP, so each takes many files."""

import os
from pathlib import Path

import formulas
import numpy as np
import tifffile
from command import SCRIPT_FU, CommandTest, binomial, names_in, noise, pixels_of, save
from PIL import Image, ImageCms, PngImagePlugin

ARTIST, ORIENTATION = 0x13B, 0x112
XMP = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Label="Keeper"/>
</rdf:RDF></x:xmpmeta>"""
WITHOUT_GPU = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
ODD_NAMES = [
    "two words.png",
    "\"); (gimp-quit 0) ' $(false) `false`.png",
    "back\\slash %s %41 #1.png",
    "café\nnoir.png",
    os.fsdecode(b"latin-\xe9.png"),
    "-dash.png",
    "UPPER.PNG",
    "long" * 62 + ".png",
]


def exif():
    tags = Image.Exif()
    tags.update({ARTIST: "Ansel", ORIENTATION: 6})
    return tags


class Outputs(CommandTest):
    def test_odd_names_and_bad_files(self):
        for name in ODD_NAMES:
            save(name)
        for extension in "png", "jpg":
            save(f"whole.{extension}", 64, 64, 3)
            Path(f"half.{extension}").write_bytes(Path(f"whole.{extension}").read_bytes()[:2000])
        Path("text.png").write_text("not a picture")
        Path("empty.png").touch()
        tifffile.imwrite("pages.tif", noise(2, 8, 8, 3))
        bad = ["half.png", "half.jpg", "text.png", "empty.png", "pages.tif", "missing.png"]
        run = self.tessera("-o", "-o'ut é", "--", "binomial", *bad, *ODD_NAMES, status=1)
        *complaints, summary = run.stderr.splitlines()
        self.assertEqual([line.split(": ")[1] for line in complaints], bad, run.stderr)
        self.assertEqual(summary, "tessera: 8 written, 6 failed")
        self.assertEqual(names_in("-o'ut é"), sorted(ODD_NAMES))
        for name in ODD_NAMES:
            self.assert_binomial(Path("-o'ut é", name), name)

    def test_outputs_are_like_their_inputs(self):
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        save("grey.png", 12, 16)
        save("alpha.png", 12, 16, 4)
        Image.fromarray(noise(12, 16, dtype=np.uint16)).save("deep.png")
        Image.fromarray(noise(12, 16, 3)).quantize(16).save("indexed.png")
        tifffile.imwrite("deep.tif", noise(12, 16, 3, dtype=np.uint16))
        tifffile.imwrite("float.tif", noise(12, 16, 3).astype(np.float32) / 64, photometric="rgb")
        save("tagged.png", exif=exif(), icc_profile=profile, dpi=(144, 144))
        save("tagged.jpg", exif=exif(), icc_profile=profile, dpi=(144, 144), xmp=XMP, comment="Hi")
        save("plain.jpg")
        gamma_one = PngImagePlugin.PngInfo()
        gamma_one.add(b"gAMA", (100_000).to_bytes(4))
        save("linear.png", 12, 16, pnginfo=gamma_one)
        pictures = names_in(".")
        Path("notes.txt").touch()
        save(".hidden.png")

        run = self.tessera("-o", "out", "binomial", ".", "grey.png")
        self.assertEqual(run.stdout + run.stderr, "")
        self.assertEqual(names_in("out"), pictures)
        for name in "grey.png", "deep.png", "indexed.png", "tagged.png", "linear.png":
            self.assert_binomial(f"out/{name}", name)
        self.assert_close(pixels_of("out/alpha.png"), binomial(pixels_of("alpha.png")), 0.51)
        for name, tolerance in ("deep.tif", 0.5), ("float.tif", 4e-5):
            before, after = tifffile.imread(name), tifffile.imread(f"out/{name}")
            self.assertEqual(after.dtype, before.dtype)
            self.assert_close(after, binomial(before), tolerance)
        for name, kind in ("tagged.png", "PNG"), ("tagged.jpg", "JPEG"):
            with self.subTest(name), Image.open(f"out/{name}") as tagged:
                self.assertEqual((tagged.format, tagged.size), (kind, (16, 12)))
                self.assertEqual(tagged.info["icc_profile"], profile)
                self.assertEqual(round(tagged.info["dpi"][0]), 144)
                self.assertEqual(tagged.getexif()[ARTIST], "Ansel")
                self.assertEqual(tagged.getexif()[ORIENTATION], 6)
        with Image.open("out/tagged.jpg") as tagged, Image.open("out/plain.jpg") as plain:
            self.assertIn(b"Keeper", tagged.info["xmp"])
            self.assertEqual(tagged.info["comment"].rstrip(b"\0"), b"Hi")
            self.assertFalse({"icc_profile", "comment", "xmp"} & set(plain.info))

    def test_a_chain_in_place_from_grey_to_colour(self):
        save("height.png", 12, 16, exif=exif())
        os.chmod("height.png", 0o600)
        heights = np.roll(formulas.median(pixels_of("height.png"), 1), 1, axis=1) / 255
        recipe = 'median radius=1 | convolve kernel="1 0 0" border=wrap | normal-map'
        self.tessera("--force", "-o", ".", recipe, "height.png")
        self.assert_close(pixels_of("height.png"), 255 * formulas.normal_map(heights, 4), 0.51)
        self.assertEqual(os.stat("height.png").st_mode & 0o777, 0o600)
        with Image.open("height.png") as picture:
            self.assertEqual(picture.getexif()[ARTIST], "Ansel")

    def test_xcf_keeps_the_layers_and_scripts_get_the_same(self):
        save("a.png")
        self.tessera("-o", ".", "--format", "xcf", "binomial | split", "a.png")
        script = """
            (define (names image)
              (map (lambda (layer) (car (gimp-item-get-name layer)))
                   (vector->list (car (gimp-image-get-layers image)))))
            (define (batch . files)
              (tessera-batch #:recipe "convolve" #:files files #:output "out" #:format "png"))
            (write (list (batch "a.xcf") (batch "a.xcf") (gimp-get-images)))
            (write (names (car (gimp-file-load RUN-NONINTERACTIVE "a.xcf"))))
            (batch "missing.png")"""
        run = self.in_gimp(SCRIPT_FU, script, status=70)
        said = run.stdout + run.stderr
        self.assertIn("((1 0) (0 1) (#(", said)
        self.assertRegex(said, r'\("(.+) \(Binomial 1\) \(Split[^"]*" "\1 \(Binomial 1\)" "\1"\)')
        self.assertIn("missing.png: No such file", said)
        self.assert_close(pixels_of("out/a.png")[..., :3], binomial(pixels_of("a.png")), 1.5)

    def test_a_missing_gpu_is_mentioned_once(self):
        save("a.png")
        save("b.png")
        run = self.tessera("binomial backend=cuda", ".", env=WITHOUT_GPU)
        self.assertRegex(run.stderr, r"\Atessera: ./a.png: warning: Tessera used the CPU.*\n\Z")
        self.assert_binomial("tessera-out/b.png", "b.png")
