import os
import shutil
import unittest

from harness import COPPICE, HAS_MPI, OPTIMISED, WITH_MPI, ProgramTest, strict_json

os.environ.update(WITH_MPI)

# As variables, since only Open MPI's launcher has the option.
OVERSUBSCRIBE = {"OMPI_MCA_rmaps_base_oversubscribe": "1", "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe"}

INSTANCES = ["magic-star --set points=7 --set clues=2", "sign-matrix --set n=6",
             "quento --set rows=6 --set columns=6 --set numbers=6", "princesses --set size=6",
             "queens --set n=10", "queens --set n=1", "uts --family geometric"]

RANKS = 'rounds = 1\n[[case]]\nkernel = "queens"\ninstances = 1\nstrategies = ["bitboard"]\nengines = ["mpi"]\nranks = [2]\nthreads = [1]\n'


@unittest.skipUnless(HAS_MPI, "this build has no MPI")
class Mpi(ProgramTest):
    def mpirun(self, ranks, line, **options):
        return self.call(f"-n {ranks} --bind-to none", COPPICE, *line.split(), "--engine", "mpi",
                         program="mpirun", env={**os.environ, **OVERSUBSCRIBE}, **options)

    def test_every_kernel_agrees_with_sequential(self):
        for ranks in (1, 2, 3, 5):
            for instance in INSTANCES:
                for goal, fields in (("count", ("answer", "nodes")), ("first", ("answer",))):
                    line = f"solve {instance} --seed {ranks} --strategy baseline --goal {goal} --json"
                    alone = strict_json(self.out(line, "--engine", "sequential"))
                    spread = strict_json(self.mpirun(ranks, line + f" --threads {1 + ranks % 2}").stdout)
                    for field in fields:
                        self.assertEqual(spread[field], alone[field], (ranks, line))

    @unittest.skipUnless(OPTIMISED, "vectors are used only where they are faster")
    def test_ranks_count_on_vectors(self):
        spread = strict_json(self.mpirun(3, "solve queens --set n=15 --strategy bitboard --threads 2 --json").stdout)
        self.assertEqual((spread["solutions"], spread["nodes"]), (2279184, 171129072))
        self.assertNotEqual(spread["vector_path"], "scalar")

    def test_ranks_and_threads_go_on_from_each_others_checkpoints(self):
        line = "solve queens --set n=12 --strategy bitboard --checkpoint saved --json"
        self.call(line, "--node-limit", 100000, status=3)
        self.mpirun(3, line + " --node-limit 200000 --threads 1", status=3)
        whole = strict_json(self.mpirun(2, line + " --threads 2").stdout)
        self.assertEqual((whole["solutions"], whole["nodes"]), (14200, 856189))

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
        self.assertEqual({(r["ranks"], r["hosts"]) for r in records}, {(None, None), (1, 1), (3, 1)})

    def test_a_large_instance_reaches_the_ranks(self):
        suite = RANKS.replace("queens", "clique").replace("bitboard", "colour")
        [record] = self.run_suite(suite + 'family = "planted"\nset = { vertices = 900, density = 0.1, size = 30 }')
        self.assertGreater(next(self.folder.glob("run/instances/*.txt")).stat().st_size, 200_000)
        self.assertEqual((record["status"], record["objective"]), ("complete", 30))

    def launcher(self, script, name="launch"):
        """A suite whose launcher is this script, which gets -n RANKS PROGRAM ARGUMENT."""
        self.write(name, "#!/bin/sh\n" + script).chmod(0o755)
        self.write("suite.toml", RANKS + f'launcher = ["./{name}"]')

    def after_the_trial(self, script):
        self.launcher(f'if [ -e tried ]; then {script}; fi; touch tried; exec mpirun --bind-to none "$@"')

    def test_separate_worlds_are_refused_with_the_fix(self):
        self.launcher('shift 2; cat > input; "$@" < input; "$@" < input')
        self.refused("run suite.toml --out run", "has 1 rank", "--mpi=pmix")
        self.launcher('shift 2; "$@" < /dev/null')
        self.refused("run suite.toml --out run", "--mpi=pmix")

    def test_the_default_launcher_alone_maps_by_node(self):
        self.launcher(f'echo "[$OMPI_MCA_rmaps_base_mapping_policy]" > policy; exec {shutil.which("mpirun")} "$@"', "mpirun")
        self.call("run suite.toml --out own")
        self.assertEqual((self.folder / "policy").read_text(), "[]\n")
        self.run_suite(RANKS, env={**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"})
        self.assertEqual((self.folder / "policy").read_text(), "[node]\n")

    def test_hosts_are_counted_by_name(self):
        self.after_the_trial("""echo '{"note":"host","content":"elsewhere"}' """)
        self.call("run suite.toml --out run")
        self.assertEqual([record["hosts"] for record in self.records()], [2])

    def assert_unfinished(self, reason, **options):
        process = self.start("run suite.toml --out run", **options)
        errors = process.communicate(timeout=200)[1]
        self.assertNotIn(process.returncode, (0, 1))
        self.assertIn(reason, errors)
        self.assertIn("To finish it", errors)
        self.assertEqual(self.records(), [])

    def test_a_launcher_that_fails_later_leaves_no_record(self):
        self.after_the_trial("echo no nodes left >&2; exit 1")
        self.assert_unfinished("no nodes left")

    def test_a_program_rebuilt_during_the_run_leaves_no_record(self):
        copy = shutil.copy(COPPICE, self.folder / "mine")
        self.after_the_trial("cp mine new; mv new mine")
        self.assert_unfinished("was rebuilt", program=copy)
