"""Who is right, and that no record is false or lost."""

import json
import os
import re
import shutil
from pathlib import Path

from harness import COPPICE, ROGUE, ProgramTest

UNSOUND = Path(ROGUE).with_name("unsound")
BRIEF = "--instances 1 --rounds 2 --min-time 1us --engines sequential"


class Evidence(ProgramTest):
    def rulings(self, line, *more, **options):
        shutil.rmtree(self.folder / "run", ignore_errors=True)
        self.printed = " ".join(self.out(f"run --out run {BRIEF} {line}", *more, **options).split())
        return {(r["strategy"], r["status"], r["vouched_by"], r["verified"]) for r in self.records()}

    def triples(self, line, *more, **options):
        return self.rulings(f"--kernel triples {line}", *more, program=UNSOUND, **options)

    def test_an_unsound_default_is_the_one_that_is_wrong(self):
        for goal in ("best", "count", "all"):
            self.assertEqual(self.triples(f"--goal {goal}", status=1),
                             {("textbook", "complete", "strategy", True), ("sound", "complete", "strategy", True),
                              ("hasty", "wrong-answer", "nothing", False)})
            self.assertIn("hasty gave a wrong answer", self.printed)
            self.assertIn("4 records confirmed", self.out("replay run", program=UNSOUND))

    def test_the_baseline_is_asked_though_it_is_not_measured(self):
        self.assertEqual(self.triples("--goal count --strategies sound", status=1), {("sound", "complete", "strategy", True)})
        self.assertIn('by hasty, is wrong: it answers "10", but the baseline (textbook) answers "20"', self.printed)

    def test_the_default_alone_does_not_verify_itself(self):
        self.assertEqual(self.triples("--strategies hasty"), {("hasty", "complete", "nothing", False)})
        self.assertIn("Unverified: 2 answers", self.printed)
        self.assertEqual(self.triples("--strategies hasty --goal any"), {("hasty", "complete", "verifier", True)})

    def test_a_family_vouches_for_no_solution(self):
        self.assertEqual(self.rulings("--kernel quento --family just-too-big --strategies no-return"),
                         {("no-return", "complete", "known", True)})

    def test_a_count_below_what_a_stopped_search_found_is_wrong(self):
        rulings = self.rulings("--kernel queens --set n=12 --node-limit 100000 --strategies mirror -- echo 0", status=1)
        self.assertIn(("echo 0", "wrong-answer", "nothing", False), rulings)
        self.assertRegex(self.printed, r"had found \d+ solutions when it was stopped")

    def test_a_verifier_that_throws_or_dies_makes_a_record(self):
        for answer, status, words in (("1 0 1", "wrong-answer", "it threw"), ("6 0 1 2 3", "crash", "the verifier failed")):
            rulings = self.triples("--strategies sound -- echo", answer, status=1)
            self.assertIn((f"echo '{answer}'", status, "nothing", False), rulings)
            self.assertIn(words, self.printed)

    def test_only_the_smallest_magic_star_is_right(self):
        blank = self.write("blank.txt", self.out("generate magic-star --set clues=0"))
        stars = sorted(self.out("solve magic-star --goal all", blank).strip().split("\n\n"))
        for star, status in ((stars[0], 0), (stars[-1], 1)):
            self.write("star", star.replace("\n", " \r\n"))
            self.rulings("--kernel magic-star --set clues=0 --strategies all-lines -- cat star", status=status)
            self.assertEqual({r["status"] for r in self.records() if r["engine"] == "program"},
                             {"wrong-answer" if status else "complete"})

    def test_replay_notices_a_search_that_now_hangs(self):
        self.rulings("--kernel words --strategies plain", program=ROGUE)
        self.write("run/records.jsonl", json.dumps({**self.records()[0], "strategy": "hang"}) + "\n")
        self.assertIn("time-limit", self.out("replay run", status=1, program=ROGUE))

    def test_replay_checks_the_nodes_of_all_in_parallel(self):
        self.call("run --kernel queens --goal all --strategies scan --engines steal --instances 1 --rounds 1 --out run")
        self.write("run/records.jsonl", json.dumps({**self.records()[0], "nodes": 2058}) + "\n")
        self.assertRegex(self.out("replay run", status=1), "nodes was '2058', and is now '2057'")


class NothingLost(ProgramTest):
    def test_an_instance_that_a_power_cut_damaged_is_made_again(self):
        line = f"run --kernel quento --strategies baseline {BRIEF} --out run"
        self.call(line)
        (file,) = self.folder.glob("run/instances/*.txt")
        text = file.read_text()
        for damaged in ("", "\0" * len(text), text[:-3]):
            self.write("run/records.jsonl", "")
            file.write_text(damaged)
            self.call(line)
            self.assertEqual((file.read_text(), [r["status"] for r in self.records()]), (text, ["complete"] * 2))

    def test_a_run_stops_if_its_records_are_replaced_or_cut(self):
        for edit in ("sed -i s/x/x/", "truncate -s 0"):
            self.setUp()
            script = f"if [ -s run/records.jsonl ] && mkdir once; then {edit} run/records.jsonl; fi; echo 92"
            arguments = (f"run --kernel queens --strategies scan {BRIEF} --out run -- sh -c", script)
            told = self.call(*arguments, status=2).stderr
            self.assertRegex(told, re.compile("--out run -- sh -c.*changed by another program", re.S))
            self.call(*arguments)
            self.assertEqual(len(self.records()), 4)

    def test_runs_that_start_together_get_a_folder_each(self):
        processes = [self.start(f"run --kernel queens --strategies scan {BRIEF}", env={**os.environ, "PATH": ""}) for _ in range(6)]
        self.assertEqual([process.wait() for process in processes], [0] * 6)
        self.assertEqual([len(self.records(run)) for run in self.folder.glob("runs/*")], [2] * 6)


class Options(ProgramTest):
    def test_a_file_may_be_named_like_a_number(self):
        self.write("1", "n = 5\n")
        self.call("run --kernel queens --files 1 --strategies scan --engines sequential --rounds 1 --out run")
        self.assertEqual([record["answer"] for record in self.records()], ["10"])

    def test_a_program_after_dashes_is_raced(self):
        self.write("mine", f"#!/bin/sh\nexec '{COPPICE}' solve quento\n").chmod(0o755)
        self.call(f"run --kernel quento --strategies baseline {BRIEF} --out run -- ./mine")
        self.assertEqual({(r["strategy"], r["verified"]) for r in self.records()}, {("leaf-eval", True), ("./mine", True)})
        self.refused("run --kernel quento -- ./absent", "after --", "./absent")
        self.refused("run quick -- ./mine", "[[case.program]]")
        self.assertIn("measurements", self.out("run --dry-run -- quick"))
