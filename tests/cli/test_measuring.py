"""No disturbance, and no failure of the harness, becomes a record."""

import json
import os
import resource
import signal
import sys
import time
import unittest
from pathlib import Path

from harness import COPPICE, OPTIMISED, ROGUE, SOURCE, ProgramTest

STAGED = str(Path(ROGUE).with_name("staged"))
FAMILY = str(Path(ROGUE).with_name("family"))
MIB = 2**20


def chain(*strategies, min_time="1ns", **settings):
    keys = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
    return (f'rounds = 1\nmin_time = "{min_time}"\n[[case]]\nkernel = "chain"\ninstances = 1\n'
            f'engines = ["sequential"]\nstrategies = {list(strategies)}\n{keys}')


def programs(settings="", **commands):
    text = f'rounds = 1\nmin_time = "1ns"\n[[case]]\nkernel = "queens"\ninstances = 1\nstrategies = []\n{settings}\n'
    for name, command in commands.items():
        words = ["sh", "-c", command] if isinstance(command, str) else command
        text += f'[[case.program]]\nname = "{name}"\ncommand = {json.dumps(words)}\n'
    return text


GATED_PROGRAM = programs(gated="echo $$ >> arrivals; until [ -e open ]; do sleep 0.01; done; echo 92")


def parent_of(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[1])


def pause(*pids, seconds=0.0):
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    for pid in pids:
        while any("State:\tT" not in task.read_text() for task in Path(f"/proc/{pid}/task").glob("*/status")):
            time.sleep(0.001)
    time.sleep(seconds)
    for pid in reversed(pids):
        os.kill(pid, signal.SIGCONT)


class Gated(ProgramTest):
    """The timed code logs its process in `arrivals`, and waits for the file `open`."""

    def arrivals(self):
        file = self.folder / "arrivals"
        return [int(pid) for pid in file.read_text().split()] if file.exists() else []

    def begin(self, suite, **options):
        self.write("suite.toml", suite)
        self.process = self.start("run suite.toml --out run", **options)
        self.wait_for(self.arrivals)
        return self.arrivals()[0]

    def end(self):
        self.write("open", "")
        self.errors = self.process.communicate(timeout=200)[1]
        return self.process.returncode

    def assert_measured_again(self):
        self.assertEqual(self.end(), 0, self.errors)
        self.assertEqual([record["status"] for record in self.records()], ["complete"])
        self.assertGreater(len(self.arrivals()), 1)

    def assert_unfinished(self, reason):
        self.assertNotIn(self.end(), (0, 1))
        self.assertIn(reason, self.errors)
        self.assertIn("To finish it", self.errors)
        self.assertEqual(self.records(), [])


class Suspensions(Gated):
    def test_an_undisturbed_search_is_measured_once(self):
        self.begin(chain("gated"), program=STAGED)
        self.process.send_signal(signal.SIGWINCH)
        self.assertEqual((self.end(), len(self.arrivals())), (0, 1))

    def test_the_job_is_stopped_for_longer_than_the_time_limit(self):
        worker = self.begin(chain("gated", time_limit="2s"), program=STAGED)
        pause(self.process.pid, worker, seconds=3.2)
        self.assert_measured_again()

    def test_the_worker_alone_is_stopped_for_a_moment(self):
        pause(self.begin(chain("gated"), program=STAGED))
        self.assert_measured_again()

    def test_the_worker_that_times_a_program_is_stopped(self):
        pause(parent_of(self.begin(GATED_PROGRAM)))
        self.assert_measured_again()

    def test_a_program_alone_is_stopped(self):
        program = self.begin(programs(gated=[sys.executable, "-c", (
            "import os, time\nprint(os.getpid(), file=open('arrivals', 'a'), flush=True)\n"
            "while not os.path.exists('open'): time.sleep(0.01)\nprint(92)")]))
        pause(program)
        self.assert_measured_again()

    def test_the_job_is_frozen_and_gets_no_signal(self):
        group = Path(f"/sys/fs/cgroup/freezer/coppice-test-{os.getpid()}")
        try:
            group.mkdir()
        except OSError:
            self.skipTest("this user cannot make a freezer cgroup")
        self.addCleanup(group.rmdir)
        self.begin(chain("gated"), program=STAGED,
                   preexec_fn=lambda: (group / "cgroup.procs").write_text("0"))
        state = group / "freezer.state"
        try:
            state.write_text("FROZEN")
            self.wait_for(lambda: state.read_text() == "FROZEN\n")
        finally:
            state.write_text("THAWED")
        self.assert_measured_again()

    def test_attempts_are_bounded(self):
        self.begin(programs(stops="echo $$ >> arrivals; kill -STOP $$", settings='time_limit = "500ms"'))
        self.assert_unfinished("suspended 5 times")
        self.assertLessEqual(len(self.arrivals()), 5)


class FailuresOfTheHarness(Gated):
    def test_a_worker_is_ended_from_outside(self):
        for number in (signal.SIGTERM, signal.SIGKILL, signal.SIGHUP):
            self.setUp()
            os.kill(self.begin(chain("gated"), program=STAGED), number)
            self.process.wait(60)
            self.assert_unfinished("ended from outside")
            self.call("run suite.toml --out run", program=STAGED)
            self.assertEqual([record["status"] for record in self.records()], ["complete"])

    def test_the_worker_that_times_a_program_is_ended(self):
        os.kill(parent_of(self.begin(GATED_PROGRAM)), signal.SIGTERM)
        self.process.wait(60)
        self.assert_unfinished("a worker process failed")

    def test_a_program_that_is_ended_once_is_measured_again(self):
        os.kill(self.begin(GATED_PROGRAM), signal.SIGTERM)
        self.assert_measured_again()

    def test_a_program_that_always_ends_so_has_crashed(self):
        (record,) = self.run_suite(programs(quits="kill $$"), status=1)
        self.assertEqual(record["status"], "crash")

    def test_a_worker_cannot_start(self):
        self.write("fail-to-start", "")
        self.write("suite.toml", chain("plain"))
        self.process = self.start("run suite.toml --out run", program=STAGED)
        self.assert_unfinished("could not start: it exited with status 3")

    def test_a_program_vanishes_or_cannot_be_executed(self):
        for script, reason in (("#!/bin/sh\nrm mine; echo 92", "not an executable"), ("echo 92", "#! line")):
            self.setUp()
            self.write("mine", script).chmod(0o755)
            self.write("suite.toml", programs(mine=["./mine"]).replace("rounds = 1", "rounds = 2"))
            self.process = self.start("run suite.toml --out run")
            self.assertNotIn(self.end(), (0, 1))
            self.assertIn(reason, self.errors)
            self.assertLessEqual({record["status"] for record in self.records()}, {"complete"})

    @unittest.skipUnless(OPTIMISED, "a sanitizer needs descriptors of its own")
    def test_no_descriptor_is_left(self):
        self.begin(chain("gated").replace("rounds = 1", "rounds = 2"), program=STAGED)
        resource.prlimit(self.process.pid, resource.RLIMIT_NOFILE, (10, 10))
        self.assertNotIn(self.end(), (0, 1))
        self.assertLessEqual({record["status"] for record in self.records()}, {"complete"})


class LowerBounds(ProgramTest):
    # The first search of `cold` takes 0.1 s, and later ones take microseconds.
    def test_a_search_at_the_node_limit_is_timed_warm(self):
        (record,) = self.run_suite(chain("cold", min_time="1s", node_limit=60), program=STAGED)
        self.assertEqual((record["status"], record["nodes"]), ("node-limit", 60))
        self.assertGreater(record["iterations"], 1)
        self.assertLess(record["seconds"], 0.01)

    def test_the_cost_of_stopping_is_not_in_the_bound(self):
        (record,) = self.run_suite(chain("slow-to-stop", min_time="1s", node_limit=290), program=STAGED)
        self.assertEqual((record["status"], record["nodes"]), ("node-limit", 290))
        self.assertLess(record["seconds"], 0.05)

    def test_a_time_limit_under_min_time_applies_to_the_warm_search(self):
        (record,) = self.run_suite(chain("cold", min_time="1s", time_limit="50ms"), program=STAGED)
        self.assertEqual(record["status"], "complete")

    def test_a_warm_search_over_such_a_limit_is_stopped(self):
        (record,) = self.run_suite(chain("plain", min_time="100ms", time_limit="10ns"), program=STAGED)
        self.assertEqual((record["status"], record["answer"]), ("time-limit", None))

    def test_a_slow_start_does_not_count_against_the_limit(self):
        self.write("start-slowly", "")
        (record,) = self.run_suite(chain("plain", time_limit="400ms"), program=STAGED)
        self.assertEqual(record["status"], "complete")

    def test_a_hang_after_a_complete_search_is_no_bound_on_it(self):
        suite = chain("hangs-warm", min_time="200ms", time_limit="200ms")
        (record,) = self.run_suite(suite, status=1, program=STAGED)
        self.assertEqual((record["status"], record["seconds"]), ("crash", None))


class ShortSearches(ProgramTest):
    def test_a_strategy_that_bears_no_other_instance_is_repeated(self):
        records = self.by_strategy(chain("plain", "one-track", min_time="200ms"), program=STAGED)
        self.assertEqual([(records[name]["status"], records[name]["timed"]) for name in ("plain", "one-track")],
                         [("complete", "fresh"), ("complete", "repeated")])

    def test_set_up_is_recorded_and_shown(self):
        record = self.by_strategy(chain("plain", "slow-set-up"), program=STAGED)["slow-set-up"]
        self.assertTrue(0.02 <= record["set_up_seconds"] < record["seconds"], record)
        self.assertIn("per node  set-up", self.printed)


class ProcessTrees(ProgramTest):
    FAMILIES = {mode: [FAMILY, mode] for mode in ("shared", "own", "unreaped")}

    def test_memory_and_cpu_time_cover_the_tree(self):
        records = self.by_strategy(programs(**self.FAMILIES))
        for mode, held in (("shared", 100), ("own", 180), ("unreaped", 60)):
            self.assertTrue(held <= records[mode]["peak_memory_bytes"] / MIB < held + 50, records[mode])
        self.assertGreaterEqual(records["unreaped"]["cpu_seconds"], 0.29)

    def test_the_limit_uses_the_same_measure(self):
        records = self.by_strategy(programs('memory_limit = "160MiB"', **self.FAMILIES))
        self.assertEqual({mode: record["status"] for mode, record in records.items()},
                         {"shared": "complete", "own": "memory-limit", "unreaped": "complete"})


class Surroundings(ProgramTest):
    def test_google_benchmarks_variables_have_no_effect(self):
        variables = {"BENCHMARK_MIN_WARMUP_TIME": "100", "BENCHMARK_LIST_TESTS": "true", "BENCHMARK_OUT": "out"}
        (record,) = self.run_suite(chain("plain", time_limit="1s"), program=STAGED, env={**os.environ, **variables})
        self.assertEqual(record["status"], "complete")
        self.assertFalse((self.folder / "out").exists())

    def test_an_ignored_sigchld_has_no_effect(self):
        records = self.by_strategy(programs(right="echo 92", failing="echo 92; exit 3"), status=1,
                                   preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
        self.assertEqual((records["right"]["status"], records["failing"]["status"]), ("complete", "crash"))
        self.assertGreater(records["right"]["peak_memory_bytes"], 0)

    def test_a_program_may_open_its_output_twice(self):
        (record,) = self.run_suite(programs(twice="printf 9 > /dev/stdout; echo 2 > /dev/stdout"))
        self.assertEqual((record["status"], record["answer"]), ("complete", "92"))

    def build_of(self, suite, **options):
        self.setUp()
        self.run_suite(suite, **options)
        return json.loads((self.folder / "run/run.json").read_text())["build"]

    def test_a_run_names_the_flags_of_the_timed_code(self):
        ours = self.build_of(programs(right="echo 92"))
        self.assertEqual("--param=large-unit-insns" in ours["flags"], ours["compiler"].startswith("GNU"))
        self.assertNotIn("the library", ours["flags"])
        users = self.build_of(chain("plain"), program=STAGED)
        own_flags, library = users["flags"].split(" (the library")
        self.assertLessEqual({"-O0", "-fno-strict-aliasing"}, set(own_flags.split()))
        self.assertNotIn("/", own_flags)
        for steadying in ("--param=large-unit-insns", "-falign-functions"):
            self.assertEqual(steadying in own_flags, steadying in ours["flags"])
        self.assertIn(ours["flags"], library)
        self.assertTrue(users["compiler"].startswith(ours["compiler"]), users)


# Runs each job at once, with no environment but Slurm's own, as under SBATCH_EXPORT=NONE.
SBATCH = f"""#!{sys.executable}
import re, subprocess, sys
options = dict(word.partition("=")[::2] for word in sys.argv[1:])
open("job", "w").write(sys.stdin.read())
job = str(open("jobs", "a").tell())
open("jobs", "a").write(".")
for task in range(1, int(options.get("--array", "1-1")[2:]) + 1):
    with open(re.sub("%(.)", lambda symbol: {{"%": "%", "a": str(task), "j": job}}[symbol[1]], options["--output"]), "w") as log:
        subprocess.run(["/bin/bash", "job"], stdout=log, stderr=log,
                       env={{"PATH": "/usr/bin:/bin", "SLURM_ARRAY_TASK_ID": str(task), "SLURM_JOB_ID": job}})
print(job)
"""


class Slurm(ProgramTest):
    def submit(self):
        self.call("", "it's a suite.toml", 2, "my 5%j runs", program=SOURCE / "examples/slurm/submit",
                  env={**os.environ, "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"})

    def test_jobs_need_no_environment_and_an_unlike_node_is_explained(self):
        self.write("bin/sbatch", SBATCH).chmod(0o755)
        (self.folder / "bin/coppice").symlink_to(COPPICE)
        self.write("it's a suite.toml", 'rounds = 1\n[[case]]\nkernel = "queens"\nset = { n = [5, 6] }\ninstances = 1\nengines = ["sequential"]\nstrategies = ["bitboard"]')
        self.submit()
        self.assertEqual(sorted(record["solutions"] for record in self.records("my 5%j runs/merged-1")), [4, 10])

        manifest = json.loads((self.folder / "my 5%j runs/shard-1/run.json").read_text())
        manifest["shards"][0]["machine"]["cpu"] = "another"
        self.write("my 5%j runs/shard-1/run.json", json.dumps(manifest))
        self.submit()
        log = (self.folder / "my 5%j runs/shard-1.log").read_text()
        self.assertIn("remove my 5%j runs/shard-1", log)
        self.assertNotIn("--out", log)
