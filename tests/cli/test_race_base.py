"""examples/ci/race-base, with stand-ins for CMake and for the program that it builds."""

import os
import subprocess

from harness import SOURCE, ProgramTest

# A source builds only if its submodule is there.
CMAKE = """#!/bin/sh
[ "$1" = -S ] || exit 0
[ -e "$2/part/needed" ] && [ ! -e "$2/broken" ] && mkdir -p "$4" && cp "$2/program" "$4"
"""
PROGRAM = '#!/bin/sh\n[ "$1" = run ] && exit "$RUN_STATUS"\nexit "$GATE_STATUS"\n'
GIT = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "protocol.file.allow", "GIT_CONFIG_VALUE_0": "always",
       "GIT_AUTHOR_NAME": "test", "GIT_COMMITTER_NAME": "test", "EMAIL": "test@example.org"}


class RaceBase(ProgramTest):
    def git(self, line):
        return subprocess.run(["git", *line.split()], cwd=self.folder, env={**os.environ, **GIT}, check=True,
                              capture_output=True, text=True).stdout

    def race(self, base, status, run=0, gate=0):
        env = {**os.environ, **GIT, "PATH": f"{self.folder}/bin:{os.environ['PATH']}", "RUN_STATUS": str(run), "GATE_STATUS": str(gate)}
        return self.call(f"{base} program suite", program=SOURCE / "examples/ci/race-base", status=status, env=env).stderr

    def test_only_the_gate_gives_status_one(self):
        self.write("bin/cmake", CMAKE).chmod(0o755)
        self.write("program", PROGRAM).chmod(0o755)
        self.write("library/needed", "")
        self.write("broken", "")
        for line in ("-C library init", "-C library add .", "-C library commit -m part", "init", "submodule add ./library part",
                     "add program broken", "commit -m broken", "rm broken", "commit -m mended"):
            self.git(line)
        self.race("HEAD", 0)
        self.race("HEAD", 0, run=1)
        self.race("HEAD", 1, gate=1)
        self.assertIn("did not finish", self.race("HEAD", 2, run=2))
        self.assertIn("HEAD~ does not build", self.race("HEAD~", 2))
        self.assertIn("cannot check out", self.race("absent", 2))
        self.assertEqual(len(self.git("worktree list").splitlines()), 1)
