"""Rules and options, from the command line to the report."""

import csv
import io
import math
import os
from pathlib import Path

from harness import ROGUE, ProgramTest, strict_json

RULED = {"program": Path(ROGUE).with_name("unsound"), "env": {**os.environ, "UNSOUND_HAS_RULES": "1"}}
BRIEF = "--min-time 1us --rounds 2 --out run"


class Rules(ProgramTest):
    def test_an_ablation_is_one_command(self):
        printed = self.out(f"run --kernel princesses --strategies rules --set size=5 --instances 3 --ablate {BRIEF}")
        self.assertIn("Of the rules", printed)
        records = self.records()
        self.assertEqual(len({str(record["options"]) for record in records}), 8)
        self.assertEqual({(r["strategy"], r["engine"], r["verified"]) for r in records}, {("rules", "sequential", True)})

        rules = strict_json(self.out("compare run --by rule --format json"))["rules"]
        self.assertEqual([rule["rule"] for rule in rules], ["room", "quota", "reach"])
        self.assertAlmostEqual(math.prod(rule["share"] for rule in rules), rules[0]["whole"])
        self.assertTrue(all(rule["tests"] > rule["cuts"] > 0 and rule["node_share"] > 1 for rule in rules))
        profiles = [strict_json(file.read_text()) for file in (self.folder / "run/profiles").iterdir()]
        self.assertEqual((len(profiles), rules[0]["counted_instances"]), (3, 3))
        self.assertEqual(rules[0]["cuts"], sum(sum(one["depths"][0]["rules"][0]["cuts_by_depth"]) for one in profiles))
        rows = list(csv.DictReader(io.StringIO(self.out("compare run --by rule --format csv"))))
        self.assertEqual([float(row["share_low"]) for row in rows], [rule["share_interval"][0] for rule in rules])

        report = (self.folder / "run/report.html").read_text()
        self.assertEqual(report.count('<figure class="rules">'), 2)
        self.assertIn("The cells chosen can no longer be joined up", report)
        self.assertIn("48 records confirmed", self.out("replay run"))

    def test_options_are_swept_on_the_same_instances(self):
        self.call(f"run --kernel sums --option step=1,2,3 --option over=on --instances 2 --engines sequential {BRIEF}", **RULED)
        compared = strict_json(self.out("compare run --by step --format json", **RULED))["comparisons"]
        self.assertEqual([(one["baseline"], one["candidate"]) for one in compared], [("1", "2"), ("1", "3")])
        self.assertIn("growth-step.svg", self.out("plot run --kind growth", **RULED))

    def test_a_rule_that_is_held_is_not_ablated_and_many_rules_are_not_crossed(self):
        for arguments, methods in (("--kernel sums --option over=off", 2), ("--kernel many", 16)):
            plan = self.out(f"run {arguments} --ablate --instances 1 --rounds 1 --dry-run", **RULED)
            self.assertIn(f"{methods} measurements", plan)

    def test_solve_and_list_know_them(self):
        line = "solve princesses --set size=5 --strategy rules --json"
        solved = strict_json(self.out(line, "--option", "reach=off"))
        self.assertEqual(solved["options"], {"room": "on", "quota": "on", "reach": "off"})
        self.assertGreater(solved["nodes"], strict_json(self.out(line))["nodes"])
        self.assertIn("Too few later cells", self.out("list princesses"))
        self.refused(line + " --option raech=off", "did you mean 'reach'")
        self.refused("run --kernel princesses --option reach=of", "did you mean 'off'")
        self.refused("run --kernel queens --ablate", "has a rule")
        self.write("suite.toml", '[[case]]\nkernel = "quento"\noptions = { walk-sum = "on" }\n')
        self.refused("run suite.toml", "suite.toml:3", "did you mean 'walk-sums'")

    def test_a_baseline_with_rules_settles_a_conflict_and_only_what_was_set_labels_a_row(self):
        printed = self.out(f"run --kernel guarded --instances 1 --engines sequential {BRIEF}", status=1, **RULED)
        self.assertEqual({(r["strategy"], r["status"]) for r in self.records()}, {("steps", "complete"), ("lossy", "wrong-answer")})
        self.assertNotIn("step=", printed)

    def test_check_and_run_both_leave_an_unproven_optimum_disputed(self):
        self.assertRegex(self.out("check unproven", status=1, **RULED), "textbook .* is disputed: .* but sound")
        self.call(f"run --kernel unproven --instances 1 --engines sequential {BRIEF}", status=1, **RULED)
        self.assertEqual({(r["status"], r["disputed"]) for r in self.records()}, {("complete", True)})

    def test_check_names_the_rule_that_loses_a_solution(self):
        self.assertIn("sums: ok", self.out("check sums", **RULED))
        printed = self.out("check hasty", status=1, **RULED)
        self.assertIn("the rule 'odd' of steps loses a solution", printed)
        self.assertIn("--set total=5", printed)
