"""Two builds in one run: what is raced, what is refused, and what the gate makes of it."""

import json
import shutil
import unittest
from pathlib import Path

from harness import OPTIMISED, ROGUE, ProgramTest, strict_json

OLD = Path(ROGUE).with_name("racer-old")
NEW = Path(ROGUE).with_name("racer-new")
QUICKLY = "--engines sequential --min-time 1us --profile off --out run"
CAN_COUNT = OPTIMISED and shutil.which("valgrind")  # which cannot run a sanitizer's build


class RaceTest(ProgramTest):
    def race(self, options, against=(OLD,), kernel="comb", status=0):
        rivals = [word for program in against for word in ("--against", program)]
        printed = self.out(f"run --kernel {kernel} {QUICKLY} {options}", *rivals, program=NEW, status=status)
        return " ".join(printed.split())

    def compared(self, options="", status=0):
        return strict_json(self.out(f"compare run --format json {options}", status=status))

    def manifest(self):
        return strict_json((self.folder / "run/run.json").read_text())

    def script(self, name, text):
        file = self.write(name, text)
        file.chmod(0o755)
        return file


class Races(RaceTest):
    def test_builds_take_turns_on_each_cell_and_each_record_names_its_own(self):
        self.race("--strategies steady,longer --instances 4 --rounds 3")
        records = self.records()
        self.assertEqual(len(records), 2 * 2 * 4 * 3)
        heats = list(zip(records[::2], records[1::2]))
        for first, second in heats:
            self.assertEqual({first["build"], second["build"]}, {"this", "racer-old"})
            for field in ("instance", "strategy", "round", "answer"):
                self.assertEqual(first[field], second[field])
        self.assertEqual({first["build"] for first, _ in heats}, {"this", "racer-old"})
        manifest = self.manifest()
        self.assertNotEqual(manifest["other_builds"][0]["build"]["fingerprint"], manifest["build"]["fingerprint"])
        self.assertNotIn(str(OLD.parent), json.dumps(manifest))

    def test_the_other_build_is_the_baseline_and_changed_node_counts_are_listed(self):
        printed = self.race("--strategies steady,longer --instances 2")
        self.assertIn("node counts changed", printed)
        compared = self.compared("--by build --metric nodes")
        self.assertEqual({(row["baseline"], row["candidate"]) for row in compared["comparisons"]}, {("racer-old", "this")})
        self.assertEqual({change["strategy"] for change in compared["node_changes"]}, {"longer"})
        for change in compared["node_changes"]:
            self.assertEqual(change["new_nodes"] - change["old_nodes"], (change["old_nodes"] - 1) // 25)
        self.call("compare run --metric nodes --fail-if-slower 3%", status=1)
        self.call("compare run --metric nodes --fail-if-slower 5% --strict")
        self.assertIn("another build's", self.out("replay run", program=NEW))

    def test_the_gate_fails_a_slower_build_and_passes_the_race_the_other_way_round(self):
        self.race("--strategies sleepy --instances 4")
        findings = self.compared("--by build --fail-if-slower 10%", status=1)["findings"]
        self.assertEqual([finding["kind"] for finding in findings], ["slower"])
        shutil.rmtree(self.folder / "run")
        self.call(f"run --kernel comb --strategies sleepy --instances 4 {QUICKLY} --against", NEW, program=OLD)
        self.call("compare run --fail-if-slower 10% --strict")

    def test_strict_says_when_too_little_was_measured_to_tell(self):
        self.race("--strategies steady --instances 1 --rounds 1")
        self.call("compare run --fail-if-slower 3%")
        self.assertIn("cannot rule out", " ".join(self.out("compare run --fail-if-slower 3% --strict", status=4).split()))
        self.refused("compare run --strict", "--fail-if-slower")

    def test_a_wrong_answer_or_a_crash_fails_the_gate(self):
        self.race("--strategies steady,loses-one,crashes --instances 1", status=1)
        findings = self.compared("--fail-if-slower 1000%", status=1)["findings"]
        self.assertEqual({(one["strategy"], one["kind"]) for one in findings if one["kind"] != "slower"},
                         {("loses-one", "answer-changed"), ("crashes", "fails")})

    def test_a_build_that_never_ends_fails_the_gate_although_the_old_one_was_near_the_limit(self):
        self.race("--strategies endless --instances 1 --rounds 1 --time-limit 500ms --reference off")
        (stopped,) = (record for record in self.records() if record["build"] == "this")
        self.assertGreaterEqual(stopped["seconds"], 1.5)
        findings = self.compared("--fail-if-slower 1000%", status=1)["findings"]
        self.assertEqual([finding["kind"] for finding in findings], ["stopped"])

    def test_an_extension_by_another_build_measures_a_row_anew_and_keeps_the_old_one(self):
        self.call(f"run --kernel comb --strategies longer --instances 2 --rounds 1 {QUICKLY}", program=OLD)
        before = self.records()
        for _ in range(2):
            self.call(f"run --kernel comb --strategies longer --instances 3 --rounds 1 {QUICKLY} --extend", program=NEW)
            self.assertEqual((self.records()[:2], len(self.records())), (before, 5))
        self.assertNotIn("sitting-1", self.out("compare run"))
        compared = self.compared("--by build")
        self.assertEqual([(row["baseline"], row["candidate"], row["pairs"]) for row in compared["comparisons"]], [("sitting-1", "this", 2)])
        self.assertEqual(len(compared["node_changes"]), 2)

    def test_a_broken_baseline_cannot_declare_the_other_build_wrong(self):
        self.race("--strategies clever --instances 1", kernel="broken", status=1)
        self.assertEqual({(one["status"], one["disputed"]) for one in self.records()}, {("complete", True)})
        findings = self.compared("--fail-if-slower 1000%", status=1)["findings"]
        self.assertEqual([finding["kind"] for finding in findings], ["answer-changed"])

    def test_what_only_one_build_has_is_named_and_left_out(self):
        printed = self.race("--strategies steady,only-new --instances 1")
        self.assertIn("Left out: only-new of comb, which this build has", printed)
        self.assertIn("Left out: only-old of comb, which the build racer-old has", printed)
        self.assertEqual({record["strategy"] for record in self.records()}, {"steady"})
        self.refused(f"run --kernel comb --strategies only-new --against {OLD}", "none of the strategies", program=NEW)

    def test_a_new_rule_is_raced_at_its_default_and_a_changed_default_is_named(self):
        printed = self.race("--option added=on,off --instances 1 --rounds 1")
        self.assertIn("tuned has no option added", printed)
        self.assertIn("tuned has the default width=2", printed)
        self.assertEqual({(one["build"], one["options"]["added"]) for one in self.records()},
                         {("this", "on"), ("this", "off"), ("racer-old", "on")})

    def test_several_builds_race_at_once_and_any_can_be_the_baseline(self):
        for folder in ("a", "b"):
            (self.folder / folder).mkdir()
            shutil.copy(NEW if folder == "a" else OLD, self.folder / folder / NEW.name)
        self.race("--strategies longer --instances 2", against=[f"{folder}/{NEW.name}" for folder in "ab"])
        self.assertEqual({(row["baseline"], row["candidate"]) for row in self.compared()["comparisons"]},
                         {("a", "this"), ("a", "b")})
        self.call("compare run --metric nodes --fail-if-slower 1%")
        self.call("compare run --metric nodes --fail-if-slower 1% --baseline b", status=1)
        self.call("plot run --kind ladder --baseline b")
        self.assertIn("speedup over b", next((self.folder / "run/plots").glob("*-ladder.gp")).read_text())
        self.assertIn("Other build", (self.folder / "run/report.html").read_text())

    def test_a_race_resumes_only_against_the_same_builds(self):
        self.race("--strategies steady --instances 2")
        whole = self.records()
        file = self.folder / "run/records.jsonl"
        file.write_text("".join(file.read_text().splitlines(keepends=True)[:5]))
        self.call("compare run --fail-if-slower 1000%", status=1 if whole[4]["build"] != "this" else 0)
        self.race("--strategies steady --instances 2")
        self.assertEqual(len(self.records()), len(whole))
        self.refused(f"run --kernel comb --strategies steady --instances 2 {QUICKLY}", "another race", program=NEW)
        self.refused(f"run --kernel comb {QUICKLY} --extend --against {OLD}", "cannot be extended", program=NEW)

    def test_a_build_that_is_replaced_during_the_run_is_still_the_one_raced(self):
        shutil.copy(OLD, self.folder / "base")
        run = self.start(f"run --kernel comb --strategies longer --instances 1 --rounds 60 {QUICKLY} --against base", program=NEW)
        self.wait_for((self.folder / "run/run.json").exists)
        shutil.copy(NEW, self.folder / "rebuilt").replace(self.folder / "base")
        self.assertEqual(run.wait(), 0)
        self.assertEqual(len({(record["build"], record["nodes"]) for record in self.records()}), 2)

    def test_older_and_foreign_programs_are_refused_with_the_reason(self):
        self.script("older", """#!/bin/sh\necho '@coppice-reply {"reply":{"oldest_protocol":1}}'\n""")
        self.script("foreign", "#!/bin/sh\necho what >&2; exit 2\n")
        self.refused("run quick --against older", "--against older", "older or a newer Coppice", "compare the two")
        self.refused("run quick --against foreign", "--against foreign", "status 2: what")
        self.refused("run quick --against ./absent", "not an executable file")
        self.assertFalse((self.folder / "runs").exists())


class AddedRounds(RaceTest):
    def test_rounds_are_added_until_the_precision_is_reached_and_the_summary_says_so(self):
        printed = self.race("--strategies longer --instances 1 --metric nodes --precision 1%")
        self.assertIn("A precision of ±1% was reached", printed)
        (precision,) = self.compared("--metric nodes")["precision"]
        self.assertEqual(precision["state"], "reached")
        self.assertGreater(precision["rounds"], 3)
        self.assertEqual(len(self.records()), 2 * precision["rounds"])

    def test_a_budget_that_is_spent_adds_none_and_a_later_one_goes_on(self):
        printed = self.race("--strategies steady --instances 1 --precision 0.001% --budget 1ms")
        self.assertIn("not reached within the budget", printed)
        self.assertEqual(len(self.records()), 6)
        self.race("--strategies steady --instances 1 --precision 0.001% --budget 3s")
        added = len(self.records())
        self.assertGreater(added, 6)
        self.assertNotIn("unfinished", self.race("--strategies steady --instances 1"))
        self.assertEqual(len(self.records()), added)

    def test_bad_values_are_refused(self):
        self.refused("run quick --precision 2", "--precision", "such as 5%")
        self.refused("run quick --precision 0%", "--budget")
        self.refused("run quick --budget 5", "--budget", "unit")
        self.refused("run quick --metric instructons", "did you mean 'instructions'")


class Metrics(RaceTest):
    def test_every_metric_has_tables_and_plots_of_its_own(self):
        self.call("run --kernel princesses --strategies growth,rules --set size=4,5 --instances 2 --rounds 1 "
                  "--threads 2 --min-time 1us --out run")
        for metric, noun in {"cpu": "CPU time", "memory": "memory", "nodes": "nodes"}.items():
            with self.subTest(metric):
                self.assertIn(noun, self.out(f"compare run --metric {metric}"))
                self.assertIn(noun.lower(), self.out(f"compare run --metric {metric} --by instance").lower())
                self.assertIn(f"-cactus-{metric}.svg", self.out(f"plot run --metric {metric}"))
        for command in ("compare", "plot", "report"):
            self.refused(f"{command} run --metric instructions", "no counts of instructions")

    @unittest.skipUnless(CAN_COUNT, "it needs valgrind and an optimised build")
    def test_instructions_are_of_the_search_alone_and_show_a_few_percent_in_one_round(self):
        printed = self.race("--strategies steady,longer --set teeth=5000,50000 --instances 1 --rounds 1 --metric instructions")
        self.assertIn({"valgrind": "under valgrind", "hardware": "hardware counters"}[self.manifest()["instruction_counter"]], printed)
        small, large = sorted((one["nodes"], one["instructions"]) for one in self.records()
                              if (one["strategy"], one["build"]) == ("steady", "this"))
        self.assertAlmostEqual(small[1] / small[0] / (large[1] / large[0]), 1, delta=0.1)
        findings = self.compared("--metric instructions --fail-if-slower 1%", status=1)["findings"]
        self.assertEqual([(one["strategy"], one["kind"]) for one in findings], [("longer", "slower")] * 2)

    def test_only_sequential_searches_can_be_counted(self):
        self.refused("run --kernel queens --engines steal --metric instructions", "sequential")
