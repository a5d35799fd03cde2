"""Outside programs that behave as real solvers do."""

import json
import shutil

from harness import COPPICE, ProgramTest

TRIANGLE = "p edge 4 4\ne 1 2\ne 2 3\ne 1 3\ne 3 4\n"
PATTERNS = ["objective = 'size (\\S+)'", "answer = 'members (.*)'", "nodes = 'nodes (\\S+)'"]
CLIQUE = 'kernel = "clique"\nfiles = "g.clq"\n'
QUEENS = 'kernel = "queens"\nset = { n = 6 }\ninstances = 1\n'


class SolverTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("g.clq", TRIANGLE)

    def suite(self, case, command, *keys):
        self.write("suite.toml", f'rounds = 1\nmin_time = "1us"\nprofile = false\n[[case]]\n{case}strategies = []\n'
                                 f'[[case.program]]\nname = "mine"\ncommand = {json.dumps(command)}\n' + "\n".join(keys))

    def record_of(self, case, script, *keys, status=0):
        shutil.rmtree(self.folder / "run", ignore_errors=True)
        self.suite(case, ["sh", "-c", script], *keys)
        self.call("run suite.toml --out run", status=status)
        return self.records()[0]


class Output(SolverTest):
    def test_a_log_may_hold_any_bytes_and_punctuate_its_numbers(self):
        for nodes, count in (("1,234,567", 1234567), ("1.5e+06", 1500000)):
            record = self.record_of(CLIQUE, rf"printf '12 \265s\0\nsize 3.0\nmembers [1, 2, 3]\nnodes {nodes}\n'", *PATTERNS)
            self.assertEqual((record["answer"], record["nodes"], record["verified"]), ("3\n1 2 3", count, True))
        self.assertIn("verifier rejects", self.record_of(CLIQUE, "echo size 3; echo members 1, 2, 4", *PATTERNS, status=1)["message"])

    def test_a_pattern_reads_standard_error_however_long(self):
        record = self.record_of(QUEENS, "echo busy; (echo Altogether 4 solutions; seq 5000) >&2", "answer = 'Altogether (\\d+)'")
        self.assertEqual((record["answer"], record["verified"]), ("4", True))
        self.assertIn("standard error", self.record_of(QUEENS, "echo 4 >&2", status=1)["message"])

    def test_one_that_is_stopped_has_time_to_print_its_best(self):
        for words, answer in (("echo size 3; echo members 1 2 3", "3\n1 2 3"), ("echo size 3; printf 'members 1 2'", None)):
            self.write("solver", f'trap "sleep 0.2; {words}; exit" TERM\nsleep 60 & wait\n')
            record = self.record_of(CLIQUE + 'time_limit = "500ms"\n', "sh solver; true", *PATTERNS)
            self.assertEqual((record["status"], record["seconds"], record["objective"], record["answer"]), ("time-limit", 0.5, 3, answer))

    def test_each_of_all_its_solutions_is_verified(self):
        right = self.out("solve queens --set n=6 --goal all").strip().split("\n\n")
        for solutions, said in ((["0 0 0 0 0 0"] * 4, "verifier rejects"), (right[:3] + right[:1], "twice"), (right[:3], 'answers "3"')):
            self.write("printed", "\n\n".join(solutions))
            record = self.record_of(QUEENS + 'goal = "all"\n', "cat printed", status=1)
            self.assertEqual((record["status"], record["verified"]), ("wrong-answer", False))
            self.assertIn(said, record["message"])
        self.write("printed", "".join(f"found {solution}\n" for solution in right))
        self.assertTrue(self.record_of(QUEENS + 'goal = "all"\n', "cat printed", "answer = 'found (.*)'")["verified"])
        self.assertIn("1 record confirmed", self.out("replay run"))

    def test_a_generated_instance_comes_with_an_extension(self):
        for extension, keys in ((".txt", []), (".clq", ['extension = ".clq"'])):
            script = f'case $0 in *{extension}) exec "{COPPICE}" solve clique "$0";; esac; exit 1'
            record = self.record_of('kernel = "clique"\nset = { vertices = 9 }\ninstances = 1\n', script, 'input = "path"', *keys)
            self.assertEqual(record["status"], "complete")
        self.suite(CLIQUE, ["true"], 'extension = "../x"')
        self.refused("run suite.toml", "extension", '".clq"')

    def test_a_start_up_probe_that_fails_gives_no_time(self):
        for otherwise, has_time in (("echo 1", True), ("exit 3", False), ("echo too small", False)):
            record = self.record_of(QUEENS, f"sleep 0.1; if grep -q 6; then echo 4; else {otherwise}; fi")
            self.assertEqual(record["start_up_seconds"] is not None, has_time, otherwise)


class Versions(SolverTest):
    def test_an_edit_is_noticed_on_a_resume_and_on_an_extension(self):
        for command in (["./solver"], ["sh", "solver"]):
            shutil.rmtree(self.folder / "run", ignore_errors=True)
            self.write("solver", "#!/bin/sh\necho 4\n").chmod(0o755)
            self.suite(QUEENS, command)
            self.call("run suite.toml --out run")
            self.write("solver", "#!/bin/sh\necho 4 # faster\n")
            self.refused("run suite.toml --out run", "solver' of the program 'mine' has changed")
            self.suite(QUEENS + "rounds = 2\n", command)
            self.refused("run suite.toml --out run --extend", "has changed")
            self.assertEqual(len(self.records()), 1)
            self.write("solver", "#!/bin/sh\necho 4\n")
            self.call("run suite.toml --out run --extend")
            self.assertEqual(len(self.records()), 2)

    def test_shards_of_two_versions_are_not_merged(self):
        self.suite(QUEENS.replace("= 1", "= 2"), ["sh", "solver"])
        for shard in "12":
            self.write("solver", f"echo 4 # {shard}\n")
            self.call(f"run suite.toml --shard {shard}/2 --out {shard}")
        self.refused("merge 1 2 --out whole", "has changed")

    def test_a_file_that_it_writes_is_no_part_of_it(self):
        self.suite(QUEENS + "rounds = 3\n", ["sh", "-c", 'date +%N > "$0"; sleep 0.02; echo 4', "log"])
        for _ in range(2):
            self.call("run suite.toml --out run")
        self.assertEqual(len(self.records()), 3)
