"""The README's program: one struct, and a main of one statement."""

import itertools
from pathlib import Path

from harness import ROGUE, ProgramTest, strict_json

OURS = {"program": Path(ROGUE).with_name("partitions")}
SMALL = "--set total=30 --set terms=5"


class OneStruct(ProgramTest):
    def test_it_solves_and_checks_without_a_kernels_name(self):
        truth = sum(sum(terms) == 30 for terms in itertools.combinations(range(1, 31), 5))
        self.assertEqual(self.out(f"solve {SMALL}", **OURS), f"{truth}\n")
        self.call(f"generate {SMALL} --out boards", **OURS)
        self.assertEqual(self.out("solve partitions", *(self.folder / "boards").iterdir(), **OURS), f"{truth}\n")
        self.assertIn("partitions: ok", self.out(f"check {SMALL}", **OURS))
        self.refused("solve --set total=501", "total", "from 1 to 500", **OURS)

    def test_its_ablation_draws_the_tree_with_and_without_the_rule(self):
        self.call(f"run {SMALL} --instances 1 --min-time 1us --ablate --out run", **OURS)
        nodes = {record["options"]["room"]: record["nodes"] for record in self.records()}
        (profile,) = (strict_json(file.read_text()) for file in (self.folder / "run/profiles").iterdir())
        self.assertEqual([(one["without"], sum(column["nodes"] for column in one["tree"])) for one in profile["depths"]],
                         [(None, nodes["on"]), (["room"], nodes["off"])])
        script = (self.folder / "run/plots/partitions-1-tree.gp").read_text()
        self.assertIn("partitions with room off", script)
        self.assertIn(f"never entered: {100 * (1 - nodes['on'] / nodes['off']):.0f}%", script)

    def test_list_shows_what_was_recognised(self):
        self.assertRegex(self.out("list", **OURS), r"(?s)partitions +by value\n.*total = 100 +\(1 to 500\)")
        problems = {one["name"]: one["problems"] for kernel in ("tiles", "sign-matrix")
                    for one in strict_json(self.out(f"list {kernel} --json"))["strategies"]}
        self.assertEqual(problems["manhattan"],
                         [{"form": "in place", "direction": "minimises", "passes": "Deepening", "members": ["solution", "bound"]}])
        self.assertEqual(problems["masks"][0]["form"], "by masks")
        self.assertIn("weight", problems["bulk"][0]["members"])
        self.assertIn("merge_key", problems["gaps"][0]["members"])
