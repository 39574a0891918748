"""The command finds the presets of the GIMP that it starts."""

import os
import shlex
import shutil
from pathlib import Path

from command import CommandTest, save
from launchers import write_program

FILE = "tessera-presets.txt"
VERSION = "echo Das GNU-Bildbearbeitungsprogramm Version {}"


class OwnPresets(CommandTest):
    def test_a_preset_filters_files_and_a_damaged_one_is_named(self):
        path = Path(os.environ["GIMP3_DIRECTORY"], FILE)
        self.addCleanup(path.unlink)
        path.write_text("Bad: gausian\r\nDouceur à l'œil: Binomial\r\n", "utf-8-sig")
        save("a.png")
        self.tessera('preset name="DOUCEUR À L\'ŒIL"', "a.png")
        self.assert_binomial("tessera-out/a.png", "a.png")

        damage = f"{path}, line 1: there is no filter 'gausian'"
        self.assertIn(damage, self.tessera("preset name=bad", "a.png", status=2).stderr)
        listing = self.tessera("--list")
        self.assertIn(damage, listing.stderr)
        self.assertIn('name="Dust removal"\n    median radius=3 shape=circle\n', listing.stdout)
        self.assertIn('name="Douceur à l\'œil" (your own)\n    Binomial\n', listing.stdout)

    def test_a_new_plug_in_adds_to_a_live_effects_presets_once_and_keeps_the_users(self):
        profile = Path(os.environ["GIMP3_DIRECTORY"])
        path = profile / "filters/GimpGegl-tessera-median-config.settings"
        mine = '(GimpGegl-tessera-median-config "Dust removal"\n    (radius 9))\n# end of settings'
        path.parent.mkdir(exist_ok=True)
        path.write_text(mine)
        for moment in 1, 2:
            os.utime(profile / "plug-ins/tessera/tessera", (moment, moment))
            self.tessera("--explain", "box")
        text = path.read_text()
        self.assertTrue(text.startswith(mine + "\n"))
        self.assertEqual((text.count("Dust removal"), text.count("Sky background")), (1, 1))

    def profile_found(self, programs="programs", **variables):
        """Each profile has one preset, which is named for its folder."""
        environment = {"HOME": os.getcwd(), "PATH": os.path.abspath(programs), **variables}
        listing = self.run_program([shutil.which("tessera"), "--list"], env=environment).stdout
        own = [line for line in listing.splitlines() if line.endswith(" (your own)")]
        return own[0].split()[1].removeprefix("name=") if own else None

    def make_profiles(self, *folders):
        for folder in folders:
            os.makedirs(folder)
            Path(folder, FILE).write_text(f"{folder}: box")

    def test_the_profile_follows_the_environment_and_the_version(self):
        self.make_profiles(".config/GIMP/3.0", "xdg/GIMP/3.0", "xdg/GIMP/3.2", "mine")
        xdg = os.path.abspath("xdg")
        self.assertIsNone(self.profile_found())
        self.assertEqual(self.profile_found(GIMP3_DIRECTORY="mine"), "mine")
        for version, folder in ("3.0.4", "xdg/GIMP/3.0"), ("3.2.6", "xdg/GIMP/3.2"):
            write_program("gimp-console", "#!/bin/sh\n" + VERSION.format(version))
            self.assertEqual(self.profile_found(XDG_CONFIG_HOME=xdg), folder)
            self.assertEqual(self.profile_found(), ".config/GIMP/3.0")
        os.mkdir(".config/GIMP/3.2")
        self.assertIsNone(self.profile_found())

    def test_the_real_gimp_tells_its_version(self):
        self.make_profiles(".config/GIMP/3.0", ".config/GIMP/3.2")
        console = shutil.which("gimp-console")
        write_program("gimp-console", f'#!/bin/sh\nexec {shlex.quote(console)} "$@"')
        self.assertEqual(self.profile_found(), ".config/GIMP/" + os.path.realpath(console)[-3:])

    def test_the_flatpak_and_the_snap(self):
        sandboxed, snapped = ".var/app/org.gimp.GIMP/config", "snap/gimp/current/.config"
        write_program("flatpak", "#!/bin/sh\n" + VERSION.format("3.0.8"))
        self.make_profiles(f"{sandboxed}/GIMP/3.0", f"{snapped}/GIMP/3.0")
        self.assertEqual(self.profile_found(), f"{sandboxed}/GIMP/3.0")
        self.make_profiles(".config/GIMP/3.0")
        self.assertEqual(self.profile_found(), ".config/GIMP/3.0")
        os.renames("programs/flatpak", "snap/bin/gimp")
        self.assertEqual(self.profile_found("snap/bin"), f"{snapped}/GIMP/3.0")
