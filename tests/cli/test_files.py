"""Files as people have them: packed, and from other programs."""

import gzip
import subprocess
import unittest

from harness import CASES, COPPICE, OPTIMISED, ProgramTest

FILES = CASES.parent / "files"
GRAPHS = CASES.parent / "graphs"


class Packed(ProgramTest):
    def test_every_command_unpacks_them(self):
        packed = gzip.compress(b"n = 6\r\n")
        self.write("six.gz", packed)
        self.assertEqual(self.out("solve queens six.gz"), "4\n")
        self.assertEqual(subprocess.run([COPPICE, "solve", "queens"], input=packed, capture_output=True).stdout, b"4\n")
        self.assertIn("queens: ok", self.out("check queens --files six.gz"))
        self.call("run --kernel queens --files six.gz --rounds 1 --min-time 1us --strategies scan --out run")
        self.assertEqual({record["solutions"] for record in self.records()}, {4})

    def test_run_takes_the_files_that_a_shell_has_listed(self):
        self.write("five", "n = 5")
        self.write("six", "n = 6")
        self.call("run --kernel queens --files five six --rounds 1 --min-time 1us --strategies scan --out run")
        self.assertEqual({record["solutions"] for record in self.records()}, {10, 4})

    def test_the_limit_is_on_the_unpacked_size(self):
        self.write("huge.gz", gzip.compress(b" " * 2**20) * 257)
        self.refused("solve queens huge.gz", "huge.gz: larger than the limit of 256 MiB")


class Large(ProgramTest):
    def test_a_strategy_that_cannot_hold_a_graph_has_not_failed(self):
        self.write("g", "p edge 5000 3\ne 1 2\ne 2 5000\ne 1 5000\n")
        self.refused("solve clique g --strategy colour", "only the strategy cores takes more than 4096")
        self.assertIn("clique: ok", self.out("check clique --files g"))
        self.call("run --kernel clique --files g --rounds 1 --min-time 1us --strategies colour,cores --out run")
        self.assertEqual({(one["strategy"], one["status"], one["objective"]) for one in self.records()},
                         {("colour", "memory-limit", None), ("cores", "complete", 3)})


@unittest.skipUnless(FILES.is_dir() and GRAPHS.is_dir() and OPTIMISED, "needs the public files, and optimisation")
class Public(ProgramTest):
    def test_each_gives_its_published_answer(self):
        answers = {
            "clique": {FILES / "001.wclq.gz": 2, FILES / "testcase-large.b": 9, FILES / "dolphins.mtx": 5,
                       GRAPHS / "MANN_a27.clq.gz": 126, GRAPHS / "san400_0.7_2.clq.gz": 30,
                       GRAPHS / "san400_0.9_1.clq.gz": 100, GRAPHS / "gen400_p0.9_55.clq.gz": 55,
                       GRAPHS / "sanr200_0.9.clq.gz": 42},
            "exact-cover": {FILES / "8x8.dlx": 520, FILES / "langford8.txt": 150},
            "tiles": {FILES / "prob011": 45},
        }
        for kernel, known in answers.items():
            for file, answer in known.items():
                with self.subTest(file.name):
                    self.assertEqual(self.out(f"solve {kernel}", file).split()[0], str(answer))
