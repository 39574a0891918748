"""Runs the Python-Fu tests inside GIMP."""

import os
import unittest

import harness


def run():
    modules = ["pixels", "profiles", "sources", "selections", "separation", "interruptions"]
    modules += ["arguments", "backgrounds", "jobs", "maps"]
    modules += ["results", "steps"]
    if harness.ROUTE == "operation":
        modules += ["effects", "compatibility", "damage"]
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{p}*" for p in os.environ["TESSERA_TEST_PATTERN"].split(",")]
    result = unittest.TextTestRunner(verbosity=2).run(loader.loadTestsFromNames(modules))
    if not result.wasSuccessful():
        raise AssertionError("tests failed")
