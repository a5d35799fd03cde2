"""Checkpoints, progress and the Slurm job that requeues itself."""

import os
import random
import resource
import shutil
import signal
import subprocess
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
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2, signal.SIGXCPU):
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
                             (whole.replace(b"checkpoint 2", b"checkpoint 3"), "newer Coppice")):
            self.write("saved", text)
            self.refused(QUEENS, reason, "unchanged")
            self.assertEqual((self.folder / "saved").read_bytes(), text)
        self.refused("solve queens --set n=4 --checkpoint-every 1s", "add --checkpoint")

    def test_a_failed_write_warns_once_and_the_search_goes_on(self):
        done = self.call(QUEENS.replace("saved", "nowhere/saved"), "--checkpoint-every", "1ms")
        self.assertEqual(done.stdout, "14200\n")
        self.assertEqual(done.stderr.count("warning: cannot write the checkpoint"), 1)

    def test_a_signal_that_is_ignored_stays_so(self):
        process = self.start_on_terminal(ENDLESS, "nodes/s",
                                         preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        process.send_signal(signal.SIGHUP)
        self.assertRaises(subprocess.TimeoutExpired, process.wait, 0.3)

    def test_a_strategy_that_remembers_is_refused(self):
        self.refused("solve places --seed 1 --checkpoint saved", "remembers", program=Path(ROGUE).with_name("staged"))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_format_1_goes_on_to_the_same_answers(self):
        lines = (STORED / "commands.txt").read_text().splitlines()
        self.assertEqual(len(lines), len(list(STORED.glob("*.checkpoint"))))
        for name, line in (line.split(": ") for line in lines):
            shutil.copy(STORED / f"{name}.checkpoint", self.folder / name)
            done = self.call(line, "--json", "--engine", "sequential", "--checkpoint", name)
            self.assertIn("Resumed from", done.stderr)
            resumed, whole = strict_json(done.stdout), strict_json(self.out(line, "--json", "--engine", "sequential"))
            self.assertTrue((self.folder / name).read_text().startswith("coppice checkpoint 2\n"))
            for field in {"count": ("solutions", "nodes"), "first": ("answer",), "best": ("objective",)}[whole["goal"]]:
                self.assertEqual(resumed[field], whole[field], name)


class AllSolutions(ProgramTest):
    LINE = "solve queens --set n=11 --goal all --strategy baseline --checkpoint saved --checkpoint-every 1ms"

    def begin(self, mode, more="", room=None):
        """`room` stands for a disk that is full once a file has so many bytes."""
        limit = None if room is None else lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        with open(self.folder / "found", mode) as found:
            return self.start(f"{self.LINE} {more}", stdout=found, preexec_fn=limit)

    def assert_each_once(self, after=""):
        text = (self.folder / "found").read_text()
        self.assertTrue(text.startswith(after))
        solutions = text[len(after):].strip("\n").split("\n\n")
        self.assertEqual(len(solutions), 2680)
        self.assertEqual(set(solutions), set(self.out("solve queens --set n=11 --goal all").strip().split("\n\n")))

    def test_limits_kills_and_a_full_disk_lose_and_repeat_none(self):
        chance = random.Random(1)
        for mode in "wa":
            self.setUp()
            self.assertEqual(self.begin(mode, "--node-limit 20000").wait(60), 3)
            self.assertEqual(self.begin(mode, room=30000).wait(60), 2)
            self.assertEqual((self.folder / "found").read_text(), "")
            for _ in range(12):
                process = self.begin(mode, f"--threads {chance.randint(1, 3)}")
                time.sleep(chance.uniform(0, 0.015))
                process.kill()
                process.wait()
            for _ in range(2):
                self.assertEqual(self.begin(mode).wait(60), 0)
                self.assert_each_once()

    def test_printing_goes_on_where_a_full_disk_cut_it(self):
        notes = "my notes\n" * 10000
        self.write("found", notes)
        self.assertEqual(self.begin("a", room=len(notes) + 1001).wait(60), 2)
        self.assertEqual(self.begin("a").wait(60), 0)
        self.assert_each_once(after=notes)

    def test_solutions_that_have_gone_are_noticed(self):
        self.call(self.LINE, "--node-limit", 50000, "--json", status=3)
        (self.folder / "saved.spool").unlink()
        self.refused(self.LINE, "saved.spool", "remove the checkpoint")

    def test_format_1_prints_those_that_it_had_not(self):
        shutil.copy(STORED / "all" / "checkpoint", self.folder / "saved")
        line = "solve queens --set n=8 --goal all --strategy bitboard"
        done = self.call(line, "--checkpoint", "saved")
        self.assertIn("printed earlier", done.stderr)
        whole = (STORED / "all" / "printed.txt").read_text() + done.stdout
        self.assertCountEqual(whole.strip().split("\n\n"), self.out(line).strip().split("\n\n"))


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
    def job(self, size, more=""):
        self.write("bin/scontrol", '#!/bin/sh\necho "$@" >> requeued\n').chmod(0o755)
        path = f"{self.folder}/bin:{Path(COPPICE).parent}:{os.environ['PATH']}"
        return self.start(f"job queens --set n={size} --checkpoint-every 20ms {more}",
                          program=SOURCE / "examples/slurm/requeue",
                          env={**os.environ, "PATH": path, "SLURM_JOB_ID": "7"})

    def test_a_job_that_runs_out_of_time_requeues_itself(self):
        job = self.job(19)
        self.wait_for((self.folder / "job/checkpoint").exists)
        job.send_signal(signal.SIGUSR1)
        self.assertEqual(job.wait(60), 0)
        self.assertEqual((self.folder / "requeued").read_text(), "requeue 7\n")
        self.assertFalse((self.folder / "job/answer").exists())

    def test_a_job_that_can_save_nothing_is_not_requeued(self):
        self.write("bin/stuck", "#!/bin/sh\ntouch started\nexec sleep 60\n").chmod(0o755)
        job = self.start("--program bin/stuck job queens", program=SOURCE / "examples/slurm/requeue")
        self.wait_for((self.folder / "started").exists)
        job.send_signal(signal.SIGUSR1)
        self.assertEqual(job.wait(60), 1)

    def test_all_solutions_outlast_a_stop_and_a_second_submission(self):
        self.assertEqual(self.job(10, "--goal all --node-limit 9000").wait(60), 3)
        for _ in range(2):
            self.assertEqual(self.job(10, "--goal all").wait(60), 0)
            self.assertEqual(len(set((self.folder / "job/answer").read_text().strip().split("\n\n"))), 724)

    def test_a_job_without_the_users_path_is_given_the_program(self):
        bare = {"program": SOURCE / "examples/slurm/requeue", "env": {**os.environ, "PATH": os.defpath}}
        self.refused("--program no-such-solver job queens", "give its full path", **bare)
        self.call("--program", COPPICE, "job", "queens", "--set", "n=8", **bare)
        self.assertEqual((self.folder / "job/answer").read_text(), "92\n")

    def test_a_job_that_ends_or_fails_does_not(self):
        self.assertEqual(self.job(8).wait(60), 0)
        self.assertEqual(self.job(9).wait(60), 2)
        self.assertEqual((self.folder / "job/answer").read_text(), "92\n")
        self.assertFalse((self.folder / "requeued").exists())
