import math
import os
import re

from harness import ROGUE, SOURCE, ProgramTest, key_of, strict_json

BRIEF = 'rounds = 1\nmin_time = "1us"\n'
QUEENS = '[[case]]\nkernel = "queens"\n'


class Suites(ProgramTest):
    def test_a_sweep_gives_exactly_the_planned_records(self):
        records = self.run_suite('min_time = "1ms"\nrounds = 1\n' + QUEENS + """
            set = { n = [6, 8] }
            instances = 1
            rounds = 2
            strategies = ["baseline", "bitboard"]
            engines = ["sequential", "cutoff"]
            threads = [2, 2]
            depths = [1, 2]""")
        self.assertEqual(len({key_of(record) for record in records}), 2 * 2 * 3 * 2)
        self.assertRegex(self.out("run suite.toml --dry-run"), r"24 measurements(.|\n)*longest")
        self.assertEqual([record["round"] for record in records], [1] * 12 + [2] * 12)
        self.assertNotEqual([key_of(r)[:-1] for r in records[:12]], [key_of(r)[:-1] for r in records[12:]])
        for record in records:
            n = record["parameters"]["n"]
            self.assertEqual((record["case"], record["status"], record["verified"]), ("queens-1", "complete", True))
            self.assertEqual((record["solutions"], record["nodes"]), {6: (4, 153), 8: (92, 2057)}[n])
            self.assertIn(record["strategy"], ("scan", "bitboard"))
            self.assertEqual(record["depth"] is None, record["engine"] == "sequential")
            self.assertGreater(record["seconds"], 0)
        self.assertTrue(self.printed.endswith("run/report.html\n"))
        self.assertIn("data:image/svg+xml", (self.folder / "run/report.html").read_text())

    def test_the_same_seed_gives_the_same_order(self):
        line = "run --kernel quento --instances 2 --rounds 1 --min-time 1us --engines sequential --out"
        for run in ("one", "two"):
            self.call(line, run)
        self.assertEqual(*([key_of(record) for record in self.records(run)] for run in ("one", "two")))

    def test_two_runs_are_paired_cell_by_cell(self):
        line = "run --kernel quento --strategies baseline,walk-sums --rounds 1 --min-time 1us --engines sequential"
        self.call(line, "--instances", 3, "--out", "one")
        self.call(line, "--instances", 2, "--out", "two")
        for row in strict_json(self.out("compare one two --format json"))["comparisons"]:
            old, new = ({r["instance"]: r["seconds"] for r in self.records(run) if r["strategy"] == row["strategy"]}
                        for run in ("one", "two"))
            self.assertEqual((row["pairs"], row["node_counts_changed"]), (2, 0))
            self.assertAlmostEqual(row["speedup"], math.prod(old[name] / new[name] for name in new) ** 0.5)

    def test_files_are_found_beside_the_suite_in_any_encoding(self):
        self.write("a [b]/boards/two.txt", "2\n4\n-+0++++--+\n2\n+00\n")
        self.write("a [b]/boards/한 개.txt", "1\r\n+".encode("utf-16"))
        suite = BRIEF + '[[case]]\nkernel = "sign-matrix"\nfiles = ["boards/*.txt"]\ngoal = "count"\nstrategies = ["baseline"]\nengines = ["sequential"]\n'
        self.call("run --out run", self.write("a [b]/s.toml", suite.replace("\n", "\r\n").encode("utf-16")))
        self.assertEqual(sorted(record["solutions"] for record in self.records()), [0, 10, 120])
        self.assertNotIn(str(self.folder), (self.folder / "run/run.json").read_text())

    def test_every_goal_is_held_to_the_reference(self):
        case = '[[case]]\nkernel = "quento"\ninstances = 1\nstrategies = ["baseline", "walk-sums"]\n'
        records = self.run_suite(BRIEF + "".join(f'{case}goal = "{goal}"\n' for goal in ("count", "first", "any", "best", "all")))
        self.assertEqual([record["verified"] for record in records], [True] * 20)
        self.assertIn("20 records confirmed", self.out("replay run"))

    def test_mistakes_are_refused_by_line_before_anything_is_made(self):
        for text, expected in {
            "rounds = 0\n" + QUEENS: ":1:10: rounds",
            "time_limit = 5\n" + QUEENS: ":1:14: time_limit",
            "seed = -1\n" + QUEENS: ":1:8: seed",
            QUEENS + "instance = 3": "did you mean 'instances'",
            QUEENS + "threads = [1, 0]": ":3:15: threads",
            QUEENS + "set = { n = [8, 99] }": ":3:7: set",
            QUEENS + "engines = []": ":3:11: engines",
            QUEENS + "depths = [-1]": ":3:11: depths",
            QUEENS + 'goal = "best"': ":3:8: goal",
            QUEENS + 'goal = "first"\nstrategies = ["mirror"]': ":4:15: strategies",
            QUEENS + 'files = ["none/*"]': "no file matches",
            QUEENS + "strategies = []": "nothing to run",
            QUEENS + '[[case.program]]\nname = "x"\ncommand = ["./absent"]': ":5:11: command",
            QUEENS + 'name = "a"\n' + QUEENS + 'name = "a"': ":6:8: name",
            QUEENS + "instances = 1000000": "at most 1000000",
            "[[case]]\nkernel = queens": ":2:10: not valid TOML",
            "[[case]]": "'kernel' is missing",
            "": "no case",
            "a = " + "[" * 100000: "not valid TOML",
            "a." * 200000 + "a = 1": "dots",
        }.items():
            self.write("suite.toml", text)
            self.refused("run suite.toml --out run", "suite.toml", expected)
            self.assertFalse((self.folder / "run").exists())
        self.refused("run --kernel queens --threads 010", "--threads: ")

    def test_every_case_of_the_built_in_suites_can_be_searched(self):
        """Cut down to one instance, one round and a hundred nodes."""
        for suite in strict_json(self.out("list --json"))["suites"]:
            text = (SOURCE / f"bench/suites/{suite['name']}.toml").read_text()
            text = re.sub(r"(?m)^(instances|rounds|min_time|time_limit) = .*", "", text)
            self.write("suite.toml", BRIEF + "node_limit = 100\n" + text.replace("[[case]]", "[[case]]\ninstances = 1"))
            self.call("run suite.toml --out", suite["name"], env={**os.environ, "PATH": ""})
            records = self.records(suite["name"])
            self.assertLessEqual({record["status"] for record in records}, {"complete", "node-limit"})
            self.assertEqual(len({record["case"] for record in records}), text.count("[[case]]"))

    def test_a_plan_has_one_line_for_each_case(self):
        self.assertRegex(self.out("run pruning --dry-run"), r"\nsign-matrix-weak-order +sign-matrix  first  10 ")

    def test_a_hosts_locale_changes_no_number(self):
        suite = QUEENS + 'set = { n = 9 }\ninstances = 1\nmin_time = "1.5ms"\nstrategies = ["scan", "mirror"]'
        records = self.run_suite(suite, program=ROGUE, env={**os.environ, "ROGUE_WRITES_COMMAS": "1"})
        self.assertEqual({record["nodes"] for record in records if record["strategy"] == "scan"}, {8394})
        self.assertIn(self.out("compare run"), self.printed)

    def test_cores_are_those_that_the_process_may_use(self):
        one_core = lambda: os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        suite = BRIEF + QUEENS + 'set = { n = 6 }\ninstances = 1\nstrategies = ["scan"]\nengines = ["steal"]\nthreads = ["max", 3]'
        records = self.run_suite(suite, preexec_fn=one_core)
        self.assertEqual(sorted(record["threads"] for record in records), [1, 3])
        self.assertRegex(re.sub(r"\s+", " ", self.printed), r"warning: .*\bcore")

    def test_a_terminal_gets_a_bar(self):
        self.assertIsNone(self.start_on_terminal("run --kernel queens --set n=9", until="#.").poll())


class Shards(ProgramTest):
    def test_merged_shards_equal_the_whole_run(self):
        whole = self.run_suite(BRIEF + '[[case]]\nkernel = "princesses"\ninstances = 5\nstrategies = ["reach", "growth"]')
        for shard in "123":
            self.call(f"run suite.toml --shard {shard}/3 --out {shard}")
        self.assertEqual(sum(len({r["instance"] for r in self.records(shard)}) for shard in "123"), 5)
        self.assertIn("missing shards: 2", self.call("merge 1 3 --out part").stderr)
        self.call("merge 1 2 3 2 --out merged")
        facts = lambda records: sorted((key_of(r), r["answer"], r["nodes"]) for r in records)
        self.assertEqual(facts(self.records("merged")), facts(whole))
        self.refused("run suite.toml --shard 2/3 --out 1", "shard")
