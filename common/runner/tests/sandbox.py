"""A small course of its own for each test, with the real runner and the real simulator.

MEMLAB_TREE names the build tree to take those two from. The course is laid out as an installed
one, in a path with a space and an accent. Its GPU is a stand-in: the simulator with its counters
hidden, announced by a script called nvidia-smi.
"""

import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

TREE = Path(os.environ["MEMLAB_TREE"])
CATALOG = json.loads((TREE / "catalog.json").read_text())
SOURCE = Path(CATALOG["source_dir"])
PROGRAMS = Path(__file__).parent / "programs"
FIRST_CHAPTER = "00_first_kernel"


def save_by_rename(path, text):
    draft = path.with_suffix(".swap")
    draft.write_text(text)
    draft.rename(path)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("gave up waiting")
        time.sleep(0.02)


class Sandbox(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="memlab é ")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()
        self.course = self.root / "course"
        self.workspace = self.root / "my work"
        self.exercises = self.course / "exercises" / FIRST_CHAPTER
        self.solutions = self.course / "solutions" / FIRST_CHAPTER
        for part in ("exercises", "solutions"):
            shutil.copytree(SOURCE / part / FIRST_CHAPTER, self.course / part / FIRST_CHAPTER)
        self.program = self.root / "tree" / "bin" / "memlab"
        self.program.parent.mkdir(parents=True)
        shutil.copy(TREE / "bin" / "memlab", self.program)
        self.catalog = {
            "installed": True,
            "source_dir": "../course",
            "targets": CATALOG["targets"],
            "compile": CATALOG["compile"],
            "chapters": [self.chapter("01_first"), self.chapter("03_warp_store")],
        }
        self.write_catalog()
        (self.root / "tools").mkdir()
        self.tool("nvidia-smi", "exit 9")
        self.env = {
            **os.environ,
            "XDG_CACHE_HOME": str(self.root / "cache"),
            "PATH": f"{self.root / 'tools'}:{os.environ['PATH']}",
            "HIP_VISIBLE_DEVICES": "",
            "CUDA_VISIBLE_DEVICES": "0",
        }

    def chapter(self, name):
        folder = self.course / "chapters" / name
        folder.mkdir(parents=True)
        shutil.copy(PROGRAMS / "ladder.hip", folder / "main.hip")
        shutil.copy(PROGRAMS / "timings.hip", folder / "bench.hip")
        return {"name": name, "dir": str(folder), "targets": ["gfx942", "sm_90"],
                "programs": ["main"], "bench": True, "bench_flags": ["-DFLAGS_ARRIVED"]}

    def write_catalog(self):
        (self.root / "tree" / "catalog.json").write_text(json.dumps(self.catalog))

    def tool(self, name, script):
        path = self.root / "tools" / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)

    def add_gpu(self, cmake_line=""):
        self.tool("nvidia-smi", "echo 9.0")
        assembler = self.tool("assembler", 'echo "assembly for $1" >"$2"')
        catalog = {**self.catalog, "compile": [*CATALOG["compile"], "-UMEMLAB_SIMULATOR"],
                   "assemble": [assembler, "{target}", "{output}"]}
        (self.course / "gpu.json").write_text(json.dumps(catalog))
        (self.course / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 4.4)\nproject(gpu NONE)\n{cmake_line}\n"
            "configure_file(gpu.json catalog.json COPYONLY)\n")

    def start(self, *words, **options):
        process = subprocess.Popen([self.program, "--workspace", self.workspace, *words],
                                   cwd=self.root, env=self.env, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def memlab(self, *words, status=0):
        """Runs the command, requires its exit status, and returns all that it printed."""
        result = self.finish(words, status)
        return result.stdout + result.stderr

    def json(self, *words, status=0):
        return json.loads(self.finish([*words, "--json"], status).stdout)

    def finish(self, words, status):
        result = subprocess.run([self.program, *words, "--workspace", self.workspace],
                                cwd=self.root, env=self.env, capture_output=True, text=True,
                                errors="replace", stdin=subprocess.DEVNULL, timeout=120)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def own(self, exercise):
        return self.workspace / FIRST_CHAPTER / f"{exercise}.hip"

    def solution(self, exercise):
        return (self.solutions / f"{exercise}.hip").read_text()

    def done(self):
        return [entry["name"] for entry in self.json("list")["exercises"] if entry["done"]]

    def edit(self, path, old, new):
        text = path.read_text()
        self.assertIn(old, text)
        path.write_text(text.replace(old, new))
