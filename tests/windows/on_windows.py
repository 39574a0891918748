"""What is particular to Windows: installing, names, processes and the driver's library."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from command import HOME, SCRIPT_FU, CommandTest, names_in, save
from processes import wait_until

BUILD = Path(os.environ["TESSERA_TEST_BUILD"])
DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
DATA = DRIVE / "users" / os.environ["USER"] / "AppData"
PROFILE = DATA / "Roaming/GIMP/3.0"
GUI_SUBSYSTEM = 2


def windows_path(path):
    return subprocess.check_output(["winepath", "--windows", path], text=True).strip()


def running_programs():
    return subprocess.check_output(["wine", "tasklist"], text=True)


class InGimp(CommandTest):
    def test_the_procedures_in_script_fu(self):
        for script in ("check.scm", "procedures.scm"):
            shutil.copy(Path(__file__).parent.parent / "gimp" / script, ".")
        run = self.in_gimp(SCRIPT_FU, '(load "procedures.scm")')
        told = (run.stdout + run.stderr).count("Tessera used the CPU instead of the GPU")
        self.assertEqual(told, 1)

    def test_the_programs_in_c(self):
        console = re.search(r"wine (\S+)", (HOME / "bin/gimp-console").read_text())[1]
        environment = {**os.environ, "WINEPATH": windows_path(Path(console).parent)}
        for name in ("os", "recipes"):
            self.run_program(["wine", BUILD / f"tests/windows/test-{name}.exe"], env=environment)


class Doctor(CommandTest):
    def test_without_a_driver(self):
        report = self.tessera("--doctor").stdout
        self.assertIn("route=operation", report)
        self.assertIn(windows_path(PROFILE / "plug-ins/tessera/tessera.exe"), report)
        self.assertIn("CUDA: does not work: no NVIDIA driver found", report)

    def test_with_a_driver_and_with_an_old_one(self):
        driver = DRIVE / "windows/system32/nvcuda.dll"
        shutil.copy(BUILD / "tests/fake_driver/nvcuda.dll", driver)
        self.addCleanup(driver.unlink)
        self.assertIn("CUDA: works", self.tessera("--doctor").stdout)
        save("a.png")
        run = self.tessera(
            "binomial backend=cuda", "a.png", env=os.environ | {"FAKE_DRIVER_OLD": "1"}
        )
        self.assertIn("the NVIDIA driver is too old", run.stderr)
        self.assert_binomial("tessera-out/a.png", "a.png")

    def test_a_missing_module_is_named(self):
        module = DATA / "Local/gegl-0.4/plug-ins/tessera.dll"
        self.addCleanup(module.rename("module").resolve().rename, module)
        run = self.tessera("--doctor", status=1, env=os.environ | {"TESSERA_LOG": ""})
        self.assertIn("tessera.dll belongs in", run.stderr)


class Names(CommandTest):
    def test_spaces_quotes_and_japanese_on_another_drive(self):
        names = ["100% & ^so!.tif", "it's a “photo”.png", "写真 一.png", "写真 二.webp"]
        Path("入 力").mkdir()
        for name in names:
            save(f"入 力/{name}", lossless=True)
        run = self.tessera("--lossless", "-j", "2", "-o", "C:\\出 力\\", "binomial", "入 力\\")
        self.assertEqual(run.stderr, "")
        self.assertEqual(names_in(DRIVE / "出 力"), names)
        for name in names:
            self.assert_binomial(DRIVE / "出 力" / name, f"入 力/{name}")

    def test_wildcards_are_expanded(self):
        for name in ("a.png", "日.png", "c.jpg"):
            save(name)
        listing = self.tessera("-n", "-o", "out", "binomial", "*.png").stdout
        self.assertEqual(listing, "a.png -> out\\a.png\n日.png -> out\\日.png\n")
        listing = self.tessera("-n", "-o", "out", "binomial", ".\\?.JPG").stdout
        self.assertEqual(listing, ".\\c.jpg -> out\\c.jpg\n")

    def test_outputs_that_differ_only_in_case_clash(self):
        save("é.png")
        save("É.jpg")
        run = self.tessera("--format", "tif", "binomial", "é.png", "É.jpg", status=2)
        self.assertIn("would both become", run.stderr)

    def test_only_force_replaces_a_file(self):
        for name in ("a.png", "b.tif"):
            save(name)
            shutil.copy(name, f"old-{name}")
        self.assertIn(
            "replace itself", self.tessera("-o", ".", "binomial", "A.PNG", status=2).stderr
        )
        self.tessera("--force", "-o", ".", "binomial", "a.png", "b.tif")
        self.assertEqual(names_in("."), ["a.png", "b.tif", "old-a.png", "old-b.tif"])
        for name in ("a.png", "b.tif"):
            self.assert_binomial(name, f"old-{name}")

    def test_presets_are_found_in_the_roaming_profile(self):
        presets = PROFILE / "tessera-presets.txt"
        presets.write_bytes("柔らか: binomial\r\n".encode())
        self.addCleanup(presets.unlink)
        save("a.png")
        self.tessera("preset name=柔らか", "a.png")
        self.assert_binomial("tessera-out/a.png", "a.png")


class Processes(CommandTest):
    def stop_a_batch(self, number):
        for index in range(200):
            save(f"{index}.png")
        with subprocess.Popen(["tessera", "binomial", "."], stderr=subprocess.PIPE) as command:
            wait_until(Path("tessera-out/0.png").exists)
            self.assertNotIn("gdbus", running_programs())
            command.send_signal(number)
            said = command.communicate()[1].decode()
        wait_until(lambda: not re.search("gimp|tessera|script-fu", running_programs()))
        self.assertLess(len(names_in("tessera-out")), 200)
        return said

    def test_ctrl_c_tidies_up(self):
        self.assertIn("not done", self.stop_a_batch(signal.SIGINT))
        self.assertFalse(list(Path("tessera-out").glob(".tessera*")))

    def test_gimp_ends_with_a_killed_command(self):
        self.stop_a_batch(signal.SIGKILL)

    def test_what_is_started_by_a_click_opens_no_console(self):
        for name in ("install.exe", "uninstall.exe", "plug-ins/tessera/tessera.exe"):
            program = (HOME / "package" / name).read_bytes()
            self.assertEqual(program[program.index(b"PE\0\0") + 92], GUI_SUBSYSTEM)


class Installation(CommandTest):
    def set_up(self, name, **options):
        return self.run_program(["wine", HOME / f"package/{name}.exe", "/quiet"], **options)

    def test_removing_leaves_what_is_the_users(self):
        self.addCleanup(self.set_up, "install")
        neighbour = DATA / "Local/gegl-0.4/plug-ins/other.txt"
        neighbour.touch()
        self.set_up("uninstall")
        ours = [path for path in DATA.rglob("*") if path.name.lower().startswith("tessera")]
        self.assertEqual([path for path in ours if "INetCache" not in path.parts], [])
        self.assertTrue(neighbour.exists() and (PROFILE / "plug-ins").exists())

    def test_the_path_gains_and_loses_one_entry(self):
        def path():
            self.run_program(["wine", "reg", "export", r"HKCU\Environment", "saved", "/y"])
            saved = Path("saved").read_text("utf-16").replace("\\\n", "")
            digits = re.search(r'"Path"=hex\(2\):(.*)', saved)[1].replace(",", "")
            return bytes.fromhex(digits).decode("utf-16")[:-1]

        self.addCleanup(self.set_up, "install")
        own = r"%USERPROFILE%\道具;C:\more"
        self.run_program(["wine", "reg", "add", r"HKCU\Environment", "/v", "Path", "/d", own, "/f"])
        self.set_up("install")
        self.set_up("install")
        self.assertEqual(path(), f"{own};{windows_path(DATA / 'Local/Programs/Tessera')}")
        self.set_up("uninstall")
        self.assertEqual(path(), own)

    def test_refusals(self):
        run = self.set_up("install", status=1, env=os.environ | {"GIMP3_DIRECTORY": "none"})
        self.assertIn("Start GIMP once", run.stderr)
        shutil.copy(HOME / "package/install.exe", ".")
        self.assertIn("Extract", self.run_program(["wine", "install.exe", "/quiet"], 1).stderr)
