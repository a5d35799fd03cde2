import os
import unittest

from harness import COPPICE, HAS_MPI, WITH_MPI, ProgramTest, strict_json

os.environ.update(WITH_MPI)

INSTANCES = ["magic-star --set points=7 --set clues=2", "sign-matrix --set n=6",
             "quento --set rows=6 --set columns=6 --set numbers=6", "princesses --set size=6",
             "queens --set n=10", "queens --set n=1", "uts --family geometric"]


@unittest.skipUnless(HAS_MPI, "this build has no MPI")
class Mpi(ProgramTest):
    def mpirun(self, ranks, line, **options):
        return self.call(f"-n {ranks} --oversubscribe --bind-to none", COPPICE, *line.split(),
                         "--engine", "mpi", program="mpirun", **options)

    def test_every_kernel_agrees_with_sequential(self):
        for ranks in (1, 2, 3, 5):
            for instance in INSTANCES:
                for goal, fields in (("count", ("answer", "nodes")), ("first", ("answer",))):
                    line = f"solve {instance} --seed {ranks} --strategy baseline --goal {goal} --json"
                    alone = strict_json(self.out(line, "--engine", "sequential"))
                    spread = strict_json(self.mpirun(ranks, line + f" --threads {1 + ranks % 2}").stdout)
                    for field in fields:
                        self.assertEqual(spread[field], alone[field], (ranks, line))

    def test_rank_zero_alone_reads_and_prints(self):
        printed = self.mpirun(3, "solve queens --goal all", stdin="n = 4\n").stdout
        self.assertEqual(sorted(printed.strip().split("\n\n")), ["1 3 0 2", "2 0 3 1"])
        self.assertEqual(self.mpirun(3, "solve queens", stdin="n = x\n", status=2).stderr.count("standard input:1"), 1)

    def test_a_suite_measures_ranks(self):
        suite = 'rounds = 1\n[[case]]\nkernel = "queens"\nset = { n = 9 }\ninstances = 1\nstrategies = ["bitboard"]\nengines = ["sequential", "mpi"]\nranks = [1, 3]\nthreads = [1]\n'
        self.write("broken.toml", suite + 'launcher = ["false"]')
        self.refused("run broken.toml --out run", "launcher")
        records = self.run_suite(suite)
        self.assertEqual({(r["ranks"], r["solutions"], r["verified"]) for r in records},
                         {(ranks, 352, True) for ranks in (None, 1, 3)})
        self.assertIn("3 ranks", self.printed)
        self.assertIn("3 records confirmed", self.out("replay run"))
