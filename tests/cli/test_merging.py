"""Merged states, wide counts and real objectives, from the command line to the tables."""

import csv
import io
import os
from pathlib import Path

from harness import ROGUE, ProgramTest, strict_json

RULED = {"program": Path(ROGUE).with_name("unsound"), "env": {**os.environ, "UNSOUND_HAS_RULES": "1"}}
BRIEF = 'rounds = 1\nmin_time = "1us"\n[[case]]\nengines = ["sequential"]\n'
STRIP = "--family dominoes --set rows=2 --set columns="
TILINGS = 573147844013817084101  # of 2 x 100: a Fibonacci number


def program(name, script):
    return f'[[case.program]]\nname = "{name}"\ncommand = ["sh", "-c", "{script}"]\n'


class WideCounts(ProgramTest):
    def test_solve_prints_every_digit_and_refuses_more_than_it_can_hold(self):
        self.assertEqual(self.out(f"solve exact-cover {STRIP}100"), f"{TILINGS}\n")
        solved = strict_json(self.out(f"solve exact-cover {STRIP}100 --json --table-size 64KiB"))
        self.assertEqual(solved["solutions"], str(TILINGS))
        self.assertTrue(0 < solved["table_bytes"] <= 65536, solved)
        self.refused(f"solve exact-cover {STRIP}200", "more than 2^128 - 1")

    def test_known_answers_programs_and_exports_keep_them(self):
        self.write("strip.dlx", self.out(f"generate exact-cover {STRIP}100"))
        records = self.by_strategy(
            BRIEF + f'kernel = "exact-cover"\nfiles = "strip.dlx"\nstrategies = "merging"\nknown = {{ "strip.dlx" = "{TILINGS}" }}\n'
            + program("right", f"echo {TILINGS}") + program("wrapped", f"echo {TILINGS + 2**64}"), status=1)
        self.assertEqual({name: (one["status"], one["vouched_by"]) for name, one in records.items()},
                         {"merging": ("complete", "known"), "right": ("complete", "known"), "wrapped": ("wrong-answer", "nothing")})
        rows = csv.DictReader(io.StringIO(self.out("export run")))
        self.assertEqual({row["solutions"] for row in rows}, {str(TILINGS), str(TILINGS + 2**64)})


class TheRuleMerge(ProgramTest):
    def test_it_is_ablated_like_any_other(self):
        self.call("run --kernel exact-cover --family dominoes --strategies merging --instances 1 --rounds 2 --min-time 1us --ablate --out run")
        (rule,) = strict_json(self.out("compare run --by rule --format json"))["rules"]
        self.assertEqual(rule["rule"], "merge")
        self.assertTrue(rule["tests"] > rule["cuts"] > 0 and rule["node_share"] > 10, rule)
        self.assertEqual({(r["options"]["merge"], r["table_bytes"] is None) for r in self.records()}, {("on", False), ("off", True)})
        self.assertIn("records confirmed", self.out("replay run"))

    def test_check_names_it_when_the_key_leaves_something_out(self):
        self.assertIn("merged: ok", self.out("check merged", **RULED))
        self.assertIn("the rule 'merge' of steps changes the answer", self.out("check blurred", status=1, **RULED))

    def test_a_checkpoint_resumes_with_the_strategy_that_wrote_it(self):
        line = "solve exact-cover --family dominoes --checkpoint saved"
        self.call(line + " --strategy fewest-options --engine sequential --node-limit 500", status=3)
        solved = strict_json(self.out(line + " --json"))
        self.assertEqual((solved["strategy"], solved["solutions"]), ("fewest-options", 6728))


class RealObjectives(ProgramTest):
    CASE = BRIEF + 'kernel = "tolls"\ninstances = 1\n'

    def test_they_are_equal_within_a_billionth(self):
        least = strict_json(self.out("solve tolls --seed 1 --json", **RULED))
        self.assertAlmostEqual(least["objective"] * 1e7, 1 / 2 + 1 / 4 + 1 / 6 + 1 / 8)
        programs = "".join(program(name, f"echo {least['objective'] * factor!r}") + "objective = '(.+)'\n"
                           for name, factor in (("near", 1 + 1e-10), ("far", 1 + 1e-8)))
        records = self.by_strategy(self.CASE + programs, status=1, **RULED)
        self.assertEqual({name: one["status"] for name, one in records.items()},
                         {"steps": "complete", "near": "complete", "far": "wrong-answer"})
        self.assertIn("1.041666667e-07", self.out("compare run --by instance", **RULED))
        self.assertIn("anytime", self.out("plot run --kind anytime", **RULED))

    def test_check_finds_a_bound_that_prunes_the_optimum(self):
        self.assertIn("tolls: ok", self.out("check tolls", **RULED))
        self.assertRegex(" ".join(self.out("check dear", status=1, **RULED).split()), r"worth 1\.04166+7e-07.* a bound")

    def test_an_initial_bound_may_be_real(self):
        self.assertIn("Nothing beats", self.call("solve tolls --seed 1 --initial-bound 1e-7", **RULED).stderr)
        self.assertIn("2 4 6 8", self.out("solve tolls --seed 1 --initial-bound 1.1e-7", **RULED))
