import shlex
import sys

from harness import COPPICE, OPTIMISED, ROGUE, ProgramTest

# Right by the judge's rules, but it prefers the last path and Windows line ends.
OTHER_ANSWER = """
import subprocess, sys
every = subprocess.run([sys.argv[1], "solve", "quento", "--goal", "all"], stdout=subprocess.PIPE, text=True)
print(every.stdout.split("\\n\\n")[-1].replace("\\n", " \\r\\n"))
"""


class Check(ProgramTest):
    def test_the_built_in_strategies_agree(self):
        lines = self.out("check" if OPTIMISED else "check --instances 1 --time-limit 50ms").splitlines()
        self.assertEqual([line.split()[1] for line in lines], ["ok,"] * 6)

    def caught(self, line, *expected):
        printed = self.out(line, status=1, program=ROGUE)
        for text in expected:
            self.assertIn(text, printed)
        again = shlex.split(printed.splitlines()[-1])[1:]
        self.assertEqual(self.out("", *again, status=1, program=ROGUE), printed)

    def test_pruning_a_solution_is_caught(self):
        self.caught("check queens", "no-corner")

    def test_counting_a_set_twice_is_caught(self):
        self.caught("check princesses", "any-order", "size=2")

    def test_skipping_the_zero_diagonal_check_is_caught(self):
        self.caught("check sign-matrix", "trust-zero", "n=2")

    def test_a_program_may_give_any_right_answer(self):
        script = self.write("last.py", OTHER_ANSWER)
        self.assertIn("is right on", self.out("check quento --instances 2 --", sys.executable, script, COPPICE))

    def test_a_wrong_program_gets_its_smallest_input(self):
        printed = self.out("check sign-matrix -- echo 1", status=1)
        self.assertRegex(printed, r"found:\n1\n[-0]\n")
        self.assertIn("status 1", self.out("check sign-matrix -- false", status=1))
        self.assertIn("time limit", self.out("check quento --time-limit 50ms -- sleep 9", status=1))
        self.refused("check quento -- no-such-program", "no-such-program")
