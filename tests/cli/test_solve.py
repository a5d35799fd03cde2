import os
import resource
import signal
import subprocess
import unittest

from harness import CASES, COPPICE, ROGUE, ProgramTest, strict_json

QUENTO = "11 2\n6+5\n-3-\n8+4\n"


class Solve(ProgramTest):
    @unittest.skipUnless(CASES.is_dir(), "the public cases are absent")
    def test_the_judges_cases(self):
        files = sorted(CASES.glob("*/*.in"))
        self.assertGreater(len(files), 20)
        for file in files:
            kernel, expected = file.parent.name, file.with_suffix(".out").read_text()
            answer = self.out(f"solve {kernel}", stdin=file.read_text())
            if kernel in ("magic-star", "princesses"):
                self.assertEqual(answer.split(), expected.split(), file)
            else:
                self.assert_right(kernel, file.read_text(), answer, solvable=expected.split() != ["0"])

    def assert_right(self, kernel, question, answer, solvable=True):
        """By the puzzle's rules, for those with many right answers."""
        words, numbers = question.split(), [int(word) for word in answer.split()]
        if kernel == "sign-matrix":
            signs = ""
            for line in answer.splitlines():
                row = [int(word) for word in line.split()]
                sums = (sum(row[i:j + 1]) for i in range(len(row)) for j in range(i, len(row)))
                signs += "".join("0+-"[(total > 0) - (total < 0)] for total in sums)
            self.assertEqual(signs, "".join(word for word in words if word == "0" or not word.isdigit()))
        elif solvable:
            path = list(zip(numbers[1::2], numbers[2::2]))
            self.assertEqual((numbers[0], len(path), len(set(path))), (1, *[2 * int(words[1]) - 1] * 2))
            self.assertEqual({abs(a - c) + abs(b - d) for (a, b), (c, d) in zip(path, path[1:])}, {1})
            self.assertEqual(eval("".join(words[2 + row][column] for row, column in path)), int(words[0]))
        else:
            self.assertEqual(numbers, [0])

    def test_generated_answers_keep_the_rules(self):
        for kernel in ("quento", "sign-matrix"):
            for seed in range(5):
                question = self.out(f"generate {kernel} --seed {seed}").split("\n", 1)[1]
                self.assert_right(kernel, question, self.out(f"solve {kernel}", stdin=question))

    def test_each_goal_prints_its_own_form(self):
        self.assertEqual(self.out("solve queens --set n=8"), "92\n")
        self.assertEqual(self.out("solve queens --set n=4 --goal first"), "1 3 0 2\n")
        self.assertEqual(self.out("solve queens --set n=3 --goal any"), "no solution\n")
        self.assertEqual(self.out("solve queens --set n=3 --goal all"), "no solution\n")
        self.assertEqual(self.out("solve queens --set n=4 --goal all --engine sequential"),
                         "1 3 0 2\n\n2 0 3 1\n")
        self.assertEqual(self.out("solve quento", stdin=QUENTO), "1\n0 0\n0 1\n0 2\n")
        self.assertEqual(self.out("solve quento --goal best", stdin=QUENTO).split()[0], "12")

    def test_json_has_a_line_an_instance(self):
        lines = self.out("solve sign-matrix --goal count --json", stdin="2\n4\n-+0++++--+\n2\n+00\n")
        self.assertEqual([strict_json(line)["solutions"] for line in lines.splitlines()], [120, 0])

    def test_a_limit_is_never_shown_as_an_answer(self):
        line = "solve queens --set n=20 --engine sequential --node-limit 1000"
        self.assertEqual(self.out(line, status=3), "at least 0\n")
        record = strict_json(self.out(line, "--json", status=3))
        self.assertEqual((record["status"], record["nodes"], record["answer"]), ("node-limit", 1000, None))
        self.assertIn("time limit", self.call("solve queens --set n=24 --time-limit 20ms", status=3).stderr)

    def test_a_terminal_shows_progress_and_ctrl_c_says_what_was_searched(self):
        process = self.start_on_terminal("solve queens --set n=24", until="nodes/s")
        process.send_signal(signal.SIGINT)
        self.assertRegex(process.communicate()[0], r"^at least \d+\n$")
        self.assertEqual(process.returncode, 130)

    def test_it_says_when_it_waits_for_a_terminal(self):
        self.assertIsNone(self.start_on_terminal("solve quento", until="Ctrl-D").poll())

    def test_a_closed_pipe_is_quiet_and_a_failed_write_is_not(self):
        reader, writer = os.pipe()
        os.close(reader)
        process = self.start("solve queens --set n=11 --goal all", stdout=writer)
        os.close(writer)
        self.assertEqual(process.communicate()[1], "")
        with open("/dev/full", "w") as full:
            done = subprocess.run([COPPICE, "list"], stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("No space left", done.stderr)

    def test_a_strategy_that_throws_is_a_finding(self):
        for command in ("solve", "estimate", "predict"):
            done = self.call(f"{command} words --seed 1 --strategy throw", program=ROGUE, status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn("strategy 'throw' threw: out of ideas", done.stderr)

    def test_it_says_when_the_threads_do_not_fit(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))

        if subprocess.run([COPPICE, "list"], capture_output=True, preexec_fn=cap).returncode != 0:
            self.skipTest("a sanitizer cannot run in a capped address space")
        done = self.call("solve queens --set n=12 --threads 1024", preexec_fn=cap)
        self.assertEqual(done.stdout, "14200\n")
        self.assertRegex(done.stderr, r"^Only \d+ of the 1024 threads could be started")

    def test_bad_instances_name_the_place(self):
        self.write("bad.txt", QUENTO.replace("-3-", "-33"))
        self.refused("solve quento bad.txt", "bad.txt:3:3")
        self.refused("solve magic-star", "standard input:1:", stdin=QUENTO)
        self.refused("solve quento missing.txt", "missing.txt")
        self.refused("solve quento .", "directory")
        self.refused("solve quento", "standard input")


class Options(ProgramTest):
    def test_bad_values_name_the_option(self):
        for option in ("--seed -1", "--seed 18446744073709551616", "--threads 0", "--threads 010",
                       "--threads 1025", "--time-limit nan", "--time-limit 10", "--node-limit 0",
                       "--set n", "--set m=8", "--set n=33", "--set n=4 --set n=5", "--depth -1",
                       "--engine fast", "--goal most"):
            self.refused(f"solve queens --index 0 {option}", option.split()[0])

    def test_a_misspelt_name_gets_the_nearest(self):
        for line, nearest in {"slove": "solve", "solve qeens": "queens",
                              "solve queens --thraeds 2": "--threads",
                              "solve queens --strategy bitbord": "bitboard",
                              "generate quento --family plantd": "planted", "run quik": "quick"}.items():
            self.refused(line, f"did you mean '{nearest}'")

    def test_options_that_cannot_go_together(self):
        self.refused("solve queens file.txt --seed 1", "either")
        self.refused("run quick --rounds 1", "--rounds")
        self.refused("run quick --shard 3/2", "--shard")

    def test_a_list_does_not_swallow_the_file(self):
        self.write("board.txt", "n = 6\n")
        line = "predict queens --workers 1,2 board.txt --strategy bitboard --json"
        forecast = strict_json(self.out(line))
        self.assertEqual([point["workers"] for point in forecast["predictions"]], [1, 2])
        self.assertEqual(forecast["nodes"], 153)

    def test_every_command_has_help_with_an_example(self):
        overview = self.out("--help")
        for command in "list solve generate check estimate predict run compare plot report export replay merge".split():
            self.assertIn(f"\n  {command} ", overview)
            self.assertIn(f"Example:\n  coppice {command} ", self.out(f"{command} --help"))
        self.assertRegex(self.out("--version"), r"^coppice \d+\.\d+\.\d+ ")


class Generate(ProgramTest):
    def test_the_comment_makes_the_file_again(self):
        for kernel in strict_json(self.out("list --json"))["kernels"]:
            for family in kernel["families"]:
                text = self.out(f"generate {kernel['name']} --family {family['name']} --seed 9 --index 4")
                self.assertEqual(self.out(text.splitlines()[0].removeprefix("# coppice ")), text)

    def test_files_match_their_index_and_are_never_overwritten(self):
        files = self.out("generate quento --instances 3 --out boards").splitlines()
        self.assertEqual((self.folder / files[2]).read_text(), self.out("generate quento --index 2"))
        self.call("generate quento --set numbers=2 --out boards")
        self.write(files[0], "edited")
        self.refused("generate quento --out boards", "already")


class Estimate(ProgramTest):
    def test_it_is_near_the_known_size(self):
        line = "estimate queens --set n=14 --strategy bitboard --budget 300ms --json"
        self.assertLess(abs(strict_json(self.out(line))["estimates"][0]["nodes"] / 27358553 - 1), 0.5)
        self.assertRegex(self.out("estimate queens --set n=8"), r"bitboard +2057 +exact")

    def test_a_wide_tree_gets_a_sane_time(self):
        tree = "kind = balanced\nb0 = 1000000\ndepth = 2\n"
        found = strict_json(self.out("estimate uts --json", stdin=tree))["estimates"][0]
        self.assertLess(found["seconds"] / found["nodes"], 1e-4)  # a node is one hash
