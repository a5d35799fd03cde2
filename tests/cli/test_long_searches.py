"""Checkpoints, progress and the Slurm job that requeues itself."""

import os
import random
import shutil
import signal
import time
import unittest
from pathlib import Path

from harness import COPPICE, OPTIMISED, ROGUE, SOURCE, ProgramTest, strict_json

STORED = Path(__file__).parent / "stored" / "checkpoint-1"
QUEENS = "solve queens --set n=12 --strategy bitboard --checkpoint saved"
ENDLESS = "solve queens --set n=19 --checkpoint saved"


class Checkpoints(ProgramTest):
    def saved(self, field, name="saved"):
        file = self.folder / name
        lines = file.read_text().splitlines() if file.exists() else []
        return sum(int(line.split()[1]) for line in lines if line.startswith(field + " "))

    @unittest.skipUnless(OPTIMISED, "it counts 171 million nodes")
    def test_kills_change_no_count(self):
        chance = random.Random(1)
        line = "solve queens --set n=15 --strategy bitboard --checkpoint saved --checkpoint-every 5ms --json"
        for _ in range(8):
            before = self.saved("nodes")
            process = self.start(f"{line} --threads {chance.randint(1, 4)}")
            self.wait_for(lambda: self.saved("nodes") > before or process.poll() is not None)
            time.sleep(chance.uniform(0, 0.005))
            process.kill()
            process.wait()
        whole = strict_json(self.out(line))
        self.assertEqual((whole["solutions"], whole["nodes"]), (2279184, 171129072))

    def test_a_signal_writes_one(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            before = self.saved("nodes")
            process = self.start_on_terminal(ENDLESS, "nodes/s")
            process.send_signal(number)
            printed = process.communicate(timeout=60)[0]
            self.assertEqual(process.returncode, 130)
            self.assertGreater(self.saved("nodes"), before)
            self.assertEqual(printed, f"at least {self.saved('solutions')}\n")

    def test_a_limit_is_for_each_command_and_the_answer_stays(self):
        for nodes in (300000, 600000):
            stopped = self.call(QUEENS, "--engine", "sequential", "--node-limit", 300000, status=3)
            self.assertEqual(self.saved("nodes"), nodes)
        self.assertIn("Run the same command to resume", stopped.stderr)
        for _ in range(2):
            self.assertEqual(self.out(QUEENS), "14200\n")
            self.assertEqual(self.saved("nodes"), 856189)

    def test_all_delivers_nothing_twice_after_a_limit(self):
        line = "solve queens --set n=8 --goal all --strategy baseline"
        parts = [self.out(line, "--checkpoint", "saved", *limit, status=status)
                 for limit, status in ((["--node-limit", 900, "--engine", "sequential"], 3), ([], 0))]
        self.assertTrue(all(parts))
        self.assertCountEqual("".join(parts).strip().split("\n\n"), self.out(line).strip().split("\n\n"))

    def test_each_instance_of_a_file_has_its_own(self):
        self.write("two.txt", "2\n2\n+++\n3\n-+0++-\n")
        self.assertEqual(self.out("solve sign-matrix two.txt --checkpoint saved"), self.out("solve sign-matrix two.txt"))
        self.assertTrue(self.saved("nodes") and self.saved("nodes", "saved.2"))

    def test_refusals_give_the_reason_and_leave_the_file(self):
        self.call(QUEENS, "--node-limit", 1000, status=3)
        whole = (self.folder / "saved").read_bytes()
        for line, reason in ((QUEENS.replace("12", "11"), "another instance or strategy"),
                             (QUEENS.replace("bitboard", "mirror"), "queens mirror"),
                             (QUEENS + " --goal first", "another goal"),
                             (QUEENS + " --engine cutoff", "use sequential, steal or mpi")):
            self.refused(line, reason)
            self.assertEqual((self.folder / "saved").read_bytes(), whole)
        for text, reason in ((whole[:-9], "damaged"), (b"my notes\n", "not a checkpoint"),
                             (whole.replace(b"checkpoint 1", b"checkpoint 2"), "newer Coppice")):
            self.write("saved", text)
            self.refused(QUEENS, reason, "unchanged")
            self.assertEqual((self.folder / "saved").read_bytes(), text)
        self.refused("solve queens --set n=4 --checkpoint-every 1s", "add --checkpoint")

    def test_a_failed_write_warns_once_and_the_search_goes_on(self):
        done = self.call(QUEENS.replace("saved", "nowhere/saved"), "--checkpoint-every", "1ms")
        self.assertEqual(done.stdout, "14200\n")
        self.assertEqual(done.stderr.count("warning: cannot write the checkpoint"), 1)

    def test_format_1_goes_on_to_the_same_answers(self):
        lines = (STORED / "commands.txt").read_text().splitlines()
        self.assertEqual(len(lines), len(list(STORED.glob("*.checkpoint"))))
        for name, line in (line.split(": ") for line in lines):
            shutil.copy(STORED / f"{name}.checkpoint", self.folder / name)
            done = self.call(line, "--json", "--engine", "sequential", "--checkpoint", name)
            self.assertIn("Resumed from", done.stderr)
            resumed, whole = strict_json(done.stdout), strict_json(self.out(line, "--json", "--engine", "sequential"))
            for field in {"count": ("solutions", "nodes"), "first": ("answer",), "best": ("objective",)}[whole["goal"]]:
                self.assertEqual(resumed[field], whole[field], name)


class Progress(ProgramTest):
    def test_a_terminal_shows_the_time_left(self):
        self.start_on_terminal("solve queens --set n=19", "left (")
        self.start_on_terminal("solve queens --set n=19 --engine static-split", "cannot tell the time left")

    def test_run_shows_it_for_a_reference_search(self):
        self.start_on_terminal("run --kernel queens --set n=19 --instances 1 --time-limit 1min", "% done")

    def test_a_strategy_that_remembers_is_not_probed(self):
        process = self.start_on_terminal("solve places --seed 1 --engine sequential", "cannot tell",
                                         program=Path(ROGUE).with_name("staged"))
        self.assertEqual(process.communicate(timeout=60)[0], "1001\n")

    def test_estimate_serves_best_given_a_bound(self):
        instance = "quento --set rows=5 --set columns=5 --set numbers=6 --strategy digit-bound --goal best --json"
        best = strict_json(self.out(f"solve {instance}"))["objective"]
        proof = self.call(f"solve {instance} --engine sequential --initial-bound {best}")
        self.assertIn("Nothing beats the initial bound", proof.stderr)
        [estimate] = strict_json(self.out(f"estimate {instance} --initial-bound {best}"))["estimates"]
        self.assertEqual(estimate["nodes"], strict_json(proof.stdout)["nodes"])
        self.refused(f"estimate {instance}", "--initial-bound")
        self.refused("solve queens --set n=4 --initial-bound 3", "no objective")


class Requeue(ProgramTest):
    def job(self, size):
        self.write("bin/scontrol", '#!/bin/sh\necho "$@" >> requeued\n').chmod(0o755)
        path = f"{self.folder}/bin:{Path(COPPICE).parent}:{os.environ['PATH']}"
        return self.start(f"job queens --set n={size} --checkpoint-every 20ms", program=SOURCE / "examples/slurm/requeue",
                          env={**os.environ, "PATH": path, "SLURM_JOB_ID": "7"})

    def test_a_job_that_runs_out_of_time_requeues_itself(self):
        job = self.job(19)
        self.wait_for((self.folder / "job/checkpoint").exists)
        job.send_signal(signal.SIGUSR1)
        self.assertEqual(job.wait(60), 0)
        self.assertEqual((self.folder / "requeued").read_text(), "requeue 7\n")
        self.assertFalse((self.folder / "job/answer").exists())

    def test_a_job_that_ends_or_fails_does_not(self):
        self.assertEqual(self.job(8).wait(60), 0)
        self.assertEqual(self.job(9).wait(60), 2)
        self.assertEqual((self.folder / "job/answer").read_text(), "92\n")
        self.assertFalse((self.folder / "requeued").exists())
