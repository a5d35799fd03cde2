import os
import re
import subprocess
import sys
from pathlib import Path

from harness import COPPICE, OPTIMISED, ROGUE, ProgramTest

CONTESTANT = Path(ROGUE).with_name("contestant")
SUSPECTS = {"program": ROGUE, "env": {**os.environ, "ROGUE_HAS_SUSPECTS": "1"}}
# A worker starts slowly under the sanitizers.
FEW = "" if OPTIMISED else "--instances 1"

# Right by the judge's rules, but it prefers the last path and Windows line ends.
OTHER_ANSWER = """
import subprocess, sys
every = subprocess.run([sys.argv[1], "solve", "quento", "--goal", "all"], stdout=subprocess.PIPE, text=True)
print(every.stdout.split("\\n\\n")[-1].replace("\\n", " \\r\\n"))
"""


class Check(ProgramTest):
    def test_the_built_in_strategies_agree(self):
        lines = self.out("check" if OPTIMISED else "check --instances 1 --time-limit 50ms").splitlines()
        self.assertEqual([line.split()[1] for line in lines], ["ok,"] * 9)

    def caught(self, line, *expected, more=(), program=ROGUE):
        printed = self.out(line, *more, status=1, program=program)
        for text in expected:
            self.assertIn(text, printed)
        path = f"{Path(program).parent}:{os.environ['PATH']}"
        again = subprocess.run(printed.splitlines()[-1], shell=True, capture_output=True, text=True,
                               env={**os.environ, "PATH": path})
        self.assertEqual((again.returncode, again.stdout), (1, printed))

    def test_pruning_a_solution_is_caught(self):
        self.caught("check queens", "no-corner")

    def test_counting_a_set_twice_is_caught(self):
        self.caught("check princesses", "any-order", "size = 2")

    def test_skipping_the_zero_diagonal_check_is_caught(self):
        self.caught("check sign-matrix", "trust-zero", "found:\nrange = 1\n2\n")

    def test_a_program_may_give_any_right_answer(self):
        script = self.write("last.py", OTHER_ANSWER)
        self.assertIn("is right on", self.out("check quento --instances 1 --", sys.executable, script, COPPICE))

    def test_a_wrong_program_gets_its_smallest_input(self):
        printed = self.out("check sign-matrix -- echo 1", status=1)
        self.assertRegex(printed, r"found:\n1\n[-0]\n")
        self.assertIn("status 1", self.out("check sign-matrix -- false", status=1))
        self.assertIn("time limit", self.out("check quento --time-limit 50ms -- sleep 9", status=1))
        self.refused("check quento -- no-such-program", "no-such-program")

    def test_each_culprit_is_named_and_the_check_goes_on(self):
        printed = self.out("check --time-limit 500ms", status=1, **SUSPECTS)
        verdicts = dict(re.findall(r"^([\w-]+): ((?:FAILED|ok).*)", printed, re.M))
        for kernel, cause in [("aborts", "signal 6"), ("exits", "status 0"), ("throws", "out of ideas"),
                              ("hangs", "it hung"), ("miscounts", r"but the baseline \(plain\)"),
                              ("bad-baseline", "verifier accepts"), ("bad-optimum", "verifier accepts")]:
            self.assertRegex(verdicts[kernel], rf"^FAILED: culprit \(goal \w+, engine sequential\).*{cause}")
        for kernel, cause in [("forgets", "incomplete undo"), ("reorders", "depends on history"),
                              ("shares", "shared between threads")]:
            self.assertRegex(verdicts[kernel], f"^FAILED: culprit: .*{cause}")
        self.assertRegex(verdicts["talks"], "^ok")
        self.assertRegex(verdicts["undoes"], "^ok")
        for kernel in "aborts", "exits", "throws", "hangs":
            self.assertRegex(printed, f"check {kernel} .*--set bits=3")

    def test_every_failing_strategy_is_reported_and_any_can_be_checked_alone(self):
        printed = self.out("check words --strategy abort,chatter --strategy throw,miscount", status=1, program=ROGUE)
        self.assertCountEqual(re.findall(r"^words: FAILED: (\w+)", printed, re.M), ["abort", "throw", "miscount"])
        self.assertIn("queens: ok", self.out("check queens --strategy bitboard", program=ROGUE))
        self.caught("check queens --strategy no-corner", "FAILED: no-corner")
        self.refused("check queens --strategy bitbord", "--strategy", "did you mean 'bitboard'")
        self.refused("check --strategy bitboard", "KERNEL")

    def test_a_right_program_is_not_blamed_for_a_wrong_default_strategy(self):
        self.assertIn("FAILED: culprit", self.out("check miscounts --set bits=3 -- echo 8", status=1, **SUSPECTS))
        self.assertIn("is right on", self.out("check talks --set bits=3 -- echo 8", **SUSPECTS))

    def test_files_serve_strategies_and_programs(self):
        self.write("in/a.txt", "1\n+\n")
        self.write("in/b.txt", "2\n1\n+\n3\n+0+-++\n")
        self.assertIn("agree on 3 instances", self.out("check sign-matrix --files in/*.txt"))
        self.assertIn("right on 3 instances",
                      self.out("check sign-matrix --files in/a.txt in/b.txt --", CONTESTANT, "sign-matrix", "none"))
        self.assertIn("From in/b.txt", self.out("check sign-matrix --files in/* -- echo 1", status=1))
        self.refused("check sign-matrix --files out/*", "no file matches")
        self.refused("check sign-matrix --files in/* --seed 2", "--files generates nothing")
        self.refused("check --files in/*", "KERNEL")

    def test_the_judge_takes_only_the_smallest_star(self):
        self.caught("check magic-star --", "only the first counts", "found:\n....x....\n.x.x.x.x.\n",
                    more=[CONTESTANT, "magic-star", "largest-star"], program=COPPICE)

    def inputs_given(self, kernel):
        logger = 'tee -a "$1.log" | "$0" "$1" none'
        self.out(f"check {kernel} --instances 1 -- sh -c", logger, CONTESTANT, kernel)
        return (self.folder / f"{kernel}.log").read_text()

    def test_a_program_gets_every_size_of_the_judge_and_no_other(self):
        lengths = self.inputs_given("sign-matrix").splitlines()[::2]
        self.assertEqual(set(map(int, lengths)), set(range(1, 11)))
        boards = self.inputs_given("quento")
        self.assertRegex(boards, r"\A([1-9]\d* [2-5]\n([1-9+-]{3}\n){3})+\Z")
        self.assertEqual(set(re.findall(r" (\d)", boards)), set("2345"))

    def test_set_and_family_go_beyond_the_judge(self):
        for options in "--set n=12", "--family flipped":
            self.out(f"check sign-matrix {options} --", CONTESTANT, "sign-matrix", "none", status=1)

    def judge_every_mistake(self, kernel):
        source = Path(__file__).with_name("solutions") / f"{kernel.replace('-', '_')}.cpp"
        mistakes = set(re.findall(r'makes\("(.*?)"\)', source.read_text()))
        self.assertGreaterEqual(len(mistakes), 8)
        self.assertIn("is right on", self.out(f"check {kernel} {FEW} --", CONTESTANT, kernel, "none"))
        if not OPTIMISED:
            self.skipTest("a slow build takes too long over every set")
        for mistake in sorted(mistakes):
            with self.subTest(mistake):
                # All the default sets, however few of them this machine gets through in 20 seconds.
                printed = self.out(f"check {kernel} --instances 8 --", CONTESTANT, kernel, mistake, status=1)
                self.assertIn("FAILED: the program", printed)

    def test_wrong_stars(self):
        self.judge_every_mistake("magic-star")

    def test_wrong_princesses(self):
        self.judge_every_mistake("princesses")

    def test_wrong_quentos(self):
        self.judge_every_mistake("quento")

    def test_wrong_sign_matrices(self):
        self.judge_every_mistake("sign-matrix")
