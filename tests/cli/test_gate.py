"""Comparing, merging and reporting runs that the program made, and that are then edited."""

import json
import os
import shutil

from harness import ProgramTest

QUEENS = "run --kernel queens --set n=6 --instances 4 --strategies bitboard,mirror --engines sequential --min-time 1us"


class StoredRuns(ProgramTest):
    def copy(self, source, target, edit):
        shutil.copytree(self.folder / source, self.folder / target)
        self.write(f"{target}/records.jsonl", "".join(json.dumps(r) + "\n" for r in edit(self.records(source))))

    def prose(self, line, **options):
        return " ".join(self.out(line, **options).split())

    def test_a_changed_answer_is_a_finding_gate_or_no_gate(self):
        self.call(QUEENS + " --out old")
        self.copy("old", "new", lambda records: [{**r, "solutions": 3, "answer": "3"} for r in records])
        for gate in ("", "--fail-if-slower 5%"):
            self.assertIn("4 solutions became 3 solutions", self.prose("compare old new " + gate, status=1))
        findings = json.loads(self.out("compare old new --format json", status=1))["findings"]
        self.assertEqual([finding["kind"] for finding in findings], ["answer-changed"] * 2)

    def test_so_are_changed_solutions(self):
        for goal in ("first", "all"):
            self.call(f"run --kernel queens --set n=6 --instances 1 --strategies scan --goal {goal} --reference off --out {goal}")
            self.copy(goal, goal + "-new", lambda records: [{**r, "answer": r["answer"][::-1]} for r in records])
            self.assertIn("changed its answer", self.prose(f"compare {goal} {goal}-new --fail-if-slower 5%", status=1))

    def test_a_new_stop_near_the_limit_is_undecided(self):
        self.call(QUEENS + " --out run")
        self.copy("run", "old", lambda records: [{**r, "seconds": 9.8} for r in records])
        stop = {"status": "time-limit", "seconds": 10, "solutions": 0, "answer": None}
        self.copy("run", "new", lambda records: [{**r, **stop} for r in records if r["round"] == 1])
        self.assertIn("may never end", self.prose("compare old new --fail-if-slower 5%", status=4))

    def test_an_unfinished_run_does_not_pass(self):
        self.call(QUEENS + " --out old")
        self.copy("old", "new", lambda records: records[:2])
        self.assertIn("lacks measurements", self.prose("compare old new --fail-if-slower 5%", status=1))
        self.assertIn("could have detected", self.prose("compare old old --fail-if-slower 5%"))

    def test_copies_of_one_board_are_one_instance(self):
        self.assertIn("1 of 4 is distinct", self.prose(QUEENS + " --out run"))
        (row,) = json.loads(self.out("compare run --format json"))["comparisons"]
        self.assertEqual((row["paired_by"], row["candidate_solved"]), ("round", 1))

    def test_a_merge_takes_the_fuller_copy_of_each_shard(self):
        for shard in "12":
            self.call(f"{QUEENS} --shard {shard}/2 --out {shard}")
            self.copy(shard, "half" + shard, lambda records: records[:6])
        self.call("merge half1 2 --out early")
        self.call("merge 1 half2 --out late")
        whole = sorted(map(str, self.records("1") + self.records("2")))
        for out, parts in enumerate(("early 1", "1 early", "early late")):
            self.call(f"merge {parts} --out all{out}")
            self.assertEqual(sorted(map(str, self.records(f"all{out}"))), whole)

    def test_a_report_says_that_gnuplot_failed(self):
        self.call(QUEENS + " --out run")
        self.write("bin/gnuplot", "#!/bin/sh\nexit 3\n").chmod(0o755)
        done = self.call("report run", env={**os.environ, "PATH": f"{self.folder}/bin:{os.environ['PATH']}"})
        self.assertIn("no figures", done.stderr)
