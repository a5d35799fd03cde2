"""Searches in passes, from the command line to the tables."""

import csv
import io

from harness import ProgramTest, strict_json

BRIEF = "--engines sequential --min-time 1us --out run"
LATIN = "--family latin --set order=20 --goal any"
BOARD = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15\n"  # Korf's twelfth
NODES = [46, 288, 1996, 13616, 89248]  # of its passes before the last


class Deepening(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("board", BOARD)

    def test_every_format_gives_each_pass_exactly(self):
        self.call(f"run --kernel tiles --files board --strategies manhattan,masks --rounds 1 {BRIEF}")
        self.assertRegex(self.out("compare run --by pass"), r"5 +43 +89,248 +6\.55×")
        self.assertIn("& 5 & 43 & 89,248 &", self.out("compare run --by pass --format latex"))
        for strategy in ("manhattan", "masks"):
            rows = [row for row in csv.DictReader(io.StringIO(self.out("compare run --by pass --format csv")))
                    if row["strategy"] == strategy]
            self.assertEqual([(int(row["limit"]), int(row["nodes"])) for row in rows[:-1]], list(zip(range(35, 45, 2), NODES)))
        self.assertEqual({row["passes"] for row in csv.DictReader(io.StringIO(self.out("export run")))}, {"6"})
        for axis in ("strategy", "instance"):
            self.assertIn("546,386", self.out(f"compare run --by {axis} --format latex"))
            self.assertIn("546 k", self.out(f"compare run --by {axis}"))
        self.assertIn("2 records confirmed", self.out("replay run"))

    def test_a_checkpoint_knows_its_pass(self):
        for strategy in ("manhattan", "masks"):
            line = f"solve tiles board --strategy {strategy} --checkpoint {strategy} --json"
            self.call(line + " --node-limit 20000", status=3)
            solved = strict_json(self.out(line))
            self.assertEqual((solved["objective"], [one["nodes"] for one in solved["passes"][:-1]]), (45, NODES))

    def test_what_needs_one_tree_is_refused(self):
        self.refused("estimate tiles board --initial-bound 50", "passes")
        self.refused("predict tiles board", "passes")
        self.call(f"run --kernel queens --instances 1 --rounds 1 --strategies scan {BRIEF}")
        self.refused("compare run --by pass", "no strategy of this run searches in passes")


class Restarts(ProgramTest):
    LINE = f"run --kernel exact-cover {LATIN} --strategies shuffled,restarts --instances 2 --rounds 10 {BRIEF}"

    def test_each_round_has_a_seed_that_repeats_its_search(self):
        self.call(self.LINE)
        records = [record for record in self.records() if record["strategy"] == "restarts"]
        self.assertEqual(len({record["solver_seed"] for record in records}), 20)
        self.assertGreater(len({record["nodes"] for record in records}), 10)
        self.assertIn("40 records confirmed", self.out("replay run"))
        one = records[-1]
        again = strict_json(self.out(f"solve exact-cover run/instances/{one['instance']}.txt --goal any --strategy restarts "
                                     f"--engine sequential --json --solver-seed {one['solver_seed']}"))
        self.assertEqual((again["answer"], again["passes"]), (one["answer"], one["passes"]))

    def test_a_stopped_round_does_not_end_the_cell(self):
        line = self.LINE + " --node-limit 250"
        printed = self.out(line)
        records = self.records()
        solved = sum(record["status"] == "complete" for record in records if record["strategy"] == "restarts")
        self.assertEqual(len(records), 40)
        self.assertTrue(0 < solved < 20, solved)
        self.assertRegex(printed, rf"restarts +{solved}/20 ")
        self.assertNotIn("unfinished", printed)
        self.call(line)
        self.assertEqual(self.records(), records)
