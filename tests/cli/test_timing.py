"""A measured time is held to work of a known length.

Sleeping and spinning never end early, so the lower bounds are exact. The upper ones leave room for a
busy machine, and are still far below a time that was not divided by its repeats.
"""

import os
import subprocess
import sys

from harness import ROGUE, ProgramTest

# Three nodes are expanded, and each takes 20 ms.
KNOWN = '[[case]]\nkernel = "words"\nset = { bits = 2 }\ninstances = 1\nengines = ["sequential"]\nstrategies = ["crawl", "spin"]\n'
LENGTH = 0.06
PROGRAM = '[[case]]\nkernel = "queens"\ninstances = 1\nstrategies = []\nprogram = [{{ name = "mine", command = {} }}]\n'


class Timing(ProgramTest):
    def best(self, text, min_time, **options):
        """The quickest of three rounds, by strategy."""
        records = self.run_suite(f'min_time = "{min_time}"\n{text}', **options)
        return {record["strategy"]: record for record in sorted(records, key=lambda r: -r["seconds"])}

    def assert_about(self, seconds, length):
        self.assertTrue(length <= seconds < 3 * length, (seconds, length))

    def assert_known_search(self, records):
        for record in records.values():
            self.assert_about(record["seconds"], LENGTH)
        self.assert_about(records["spin"]["cpu_seconds"], LENGTH)
        self.assertLess(records["crawl"]["cpu_seconds"], LENGTH / 3)

    def test_a_long_search_is_timed_once(self):
        records = self.best(KNOWN, "1ms", program=ROGUE)
        self.assert_known_search(records)
        self.assertEqual([(record["iterations"], record["timed"]) for record in records.values()], [(1, "once")] * 2)

    def test_a_short_search_is_repeated_among_others_and_averaged(self):
        records = self.best(KNOWN, "400ms", program=ROGUE)
        self.assert_known_search(records)
        for record in records.values():
            self.assertGreaterEqual(record["iterations"], 3)
            self.assertEqual(record["timed"], "fresh")
            self.assertLess(record["set_up_seconds"], LENGTH / 3)

    def test_waiting_for_a_core_is_not_part_of_a_search(self):
        def share_a_core():
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

        for _ in range(5):
            spinner = subprocess.Popen(["sh", "-c", "while :; do :; done"], preexec_fn=share_a_core)
            self.addCleanup(spinner.wait)
            self.addCleanup(spinner.kill)
        records = self.best(KNOWN.replace('"crawl", ', ""), "1ms", program=ROGUE, preexec_fn=share_a_core)
        self.assert_about(records["spin"]["seconds"], LENGTH)

    def test_a_program_is_timed_once_or_repeated_and_averaged(self):
        for min_time, is_repeated in (("1ms", False), ("400ms", True)):
            self.setUp()
            record = self.best(PROGRAM.format(["sh", "-c", f"sleep {LENGTH}; echo 92"]), min_time)["mine"]
            self.assert_about(record["seconds"], LENGTH)
            self.assertLess(record["cpu_seconds"], LENGTH / 3)
            self.assertEqual(record["iterations"] > 1, is_repeated)
            self.assertGreaterEqual(record["seconds"] * record["iterations"], 0.4 * is_repeated)

    def test_a_programs_memory_is_what_it_held(self):
        script = "import time; held = b'x' * (200 << 20); time.sleep(0.1); print(92)"
        record = self.best(PROGRAM.format([sys.executable, "-c", script]), "1ms")["mine"]
        self.assertTrue(200 <= record["peak_memory_bytes"] / 2**20 < 280, record)
