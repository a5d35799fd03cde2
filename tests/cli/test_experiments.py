"""A paper's experiment: files, known answers, limits, outside solvers, and runs that grow."""

import csv
import io
import json
import shutil
import subprocess
import unittest

from harness import CASES, COPPICE, ROGUE, SOURCE, ProgramTest, key_of, strict_json

GRAPHS = CASES.parent / "graphs"
TRIANGLE = "c a triangle, and a tail\np col 4 5\nn 1 7\ne 1 2\ne 2 1\ne 2 3\ne 1 3\ne 3 4\n"
AWKWARD = "50% _of_ {a} $b & #c ~^\\x <\"é한\"> --[d].clq"
CASE = 'rounds = 1\nmin_time = "1us"\n[[case]]\nname = "c"\nkernel = "clique"\nengines = ["sequential"]\n'
FILES = CASE + 'files = ["*.clq"]\n'


def program(command, *keys):
    return "\n".join(['[[case.program]]\nname = "mine"', f"command = {json.dumps(command)}", *keys, ""])


class Tables(ProgramTest):
    def setUp(self):
        super().setUp()
        for name, text in (("g10.clq", TRIANGLE), ("g9.clq", "p edge 2 1\ne 1 2\n"), (AWKWARD, "p edge 1 0\n")):
            self.write(name, text)
        self.run_suite(FILES + 'strategies = ["baseline", "colour"]\nbaseline = "colour"')

    def test_each_format_has_a_row_for_each_file_with_its_best_marked(self):
        rows = strict_json(self.out("compare run --by instance --format json"))["instances"]
        self.assertEqual([(row["name"], row["best_known"]) for row in rows], [(AWKWARD, 1), ("g9.clq", 2), ("g10.clq", 3)])
        for row in rows:
            fastest = min(row["results"], key=lambda result: result["seconds"])
            self.assertEqual([result for result in row["results"] if result["fastest"]], [fastest])
        wide = list(csv.DictReader(io.StringIO(self.out("compare run --by instance --format csv"))))
        self.assertEqual([row["objective colour"] for row in wide], ["1", "2", "3"])
        self.assertRegex(self.out("compare run --by instance"), r"g10\.clq +3 .*\*\d")
        self.assertRegex(self.out("compare run --by instance --format markdown"), r"g10\.clq \| 3 .*\*\*\d")
        self.assertRegex((self.folder / "run/report.html").read_text(), r"(?s)The overview plot.*g10\.clq.*marked")

    def test_a_baseline_can_be_chosen(self):
        self.assertRegex(self.printed, r"colour .*baseline")
        self.call("plot run --kind scatter --baseline size-bound --column")
        script = (self.folder / "run/plots/c-scatter.gp").read_text()
        self.assertIn("time of size-bound", script)
        self.assertNotIn("set label 1", script)
        self.refused("report run --baseline color", "did you mean 'colour'")

    @unittest.skipUnless(shutil.which("pdflatex") and shutil.which("pdftotext"), "needs pdflatex and pdftotext")
    def test_latex_compiles_and_names_stay_text(self):
        tables = self.out("compare run --by instance --format latex") + self.out("compare run --format latex")
        self.write("t.tex", "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n" + tables + "\\end{document}")
        subprocess.run(["pdflatex", "-halt-on-error", "-no-shell-escape", "t.tex"], cwd=self.folder, check=True, capture_output=True)
        text = subprocess.run(["pdftotext", "t.pdf", "-"], cwd=self.folder, capture_output=True, text=True).stdout
        for piece in ("50%", "{a}", "$b & #c", "\\x", "[U+D55C]", "--[d].clq"):
            self.assertIn(piece, text)


class Latin1(ProgramTest):
    @unittest.skipUnless(shutil.which("pdflatex") and shutil.which("pdftotext"), "needs pdflatex and pdftotext")
    def test_latex_prints_all_of_it(self):
        self.write(bytes(range(0xa1, 0x100)).decode("latin-1"), TRIANGLE)
        self.call("run --kernel clique --files ¡* --strategies colour --rounds 1 --min-time 1us --out run")
        table = self.out("compare run --by instance --format latex")
        self.assertNotIn("U+", table)
        self.write("t.tex", "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n" + table + "\\end{document}")
        subprocess.run(["pdflatex", "-halt-on-error", "-no-shell-escape", "t.tex"], cwd=self.folder, check=True, capture_output=True)
        self.assertNotIn(b"Missing character", (self.folder / "t.log").read_bytes())


class Answers(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("g.clq", TRIANGLE)

    def test_a_known_answer_vouches_and_takes_the_place_of_the_reference(self):
        [record] = self.run_suite(FILES + 'strategies = ["colour"]\nknown = { "g.clq" = 3 }\nprofile = false')
        self.assertEqual((record["vouched_by"], record["file"]), ("known", "g.clq"))
        [stored] = (self.folder / "run/instances").glob("*.json")
        self.assertEqual(json.loads(stored.read_text())["references"], [])
        self.assertFalse((self.folder / "run/profiles").exists())
        self.assertIn("1 record confirmed", self.out("replay run"))

    def test_an_answer_that_differs_from_the_known_is_a_finding(self):
        for known, said in ((4, "known answer is 4"), (2, "beats the known answer")):
            shutil.rmtree(self.folder / "run", ignore_errors=True)
            [record] = self.run_suite(FILES + f'strategies = ["colour"]\nknown = {{ "g.clq" = {known} }}', status=1)
            self.assertEqual((record["status"], record["disputed"]), ("complete", True))
            self.assertIn(said, record["message"])
        self.write("suite.toml", FILES + 'strategies = ["colour"]\nknown = { "g.clq" = 3 }\n'
                   + program(["echo", "2"], "objective = '.+'"))
        self.call("run suite.toml --out run --extend", status=1)
        corrected, refuted = self.records()
        self.assertEqual((corrected["seconds"], corrected["vouched_by"]), (record["seconds"], "known"))
        self.assertEqual(refuted["status"], "wrong-answer")
        self.write("suite.toml", FILES + 'known = { "h.clq" = 3 }')
        self.refused("run suite.toml", "suite.toml:8", "did you mean 'g.clq'")
        self.write("six.txt", "n = 6\n")
        for goal, known, said in (("first", 7, "give 1 if"), ("any", 2, "give 1 if"), ("count", -1, "-1")):
            self.refused(f"run --kernel queens --files six.txt --goal {goal} --known six.txt={known}", "--known", said)

    def test_stopped_searches_are_compared_by_what_they_found(self):
        records = self.run_suite(CASE + 'set = { vertices = 200, density = 0.95 }\ninstances = 7\nnode_limit = 100\n'
                                        'strategies = ["baseline", "rules"]\nreference = false')
        for record in records:
            reached = [one["objective"] for one in record["improvements"]]
            self.assertEqual((reached, reached[-1]), (sorted(set(reached)), record["objective"]))
            self.assertLessEqual(record["improvements"][-1]["seconds"], record["seconds"])
        baseline, rules = strict_json(self.out("compare run --format json"))["quality"]
        self.assertEqual((rules["better"], rules["verdict"], rules["mean_gap"]), (7, "better", 0))
        self.assertGreater(baseline["mean_gap"], 0)
        self.assertIn("No search finished.", self.printed)
        self.assertIn("anytime", self.out("plot run --kind anytime"))

    def test_a_stopped_programs_word_does_not_outweigh_an_optimum(self):
        self.run_suite(FILES + 'time_limit = "200ms"\nstrategies = ["colour"]\n'
                       + program(["sh", "-c", "echo 99; sleep 9"], "objective = '.+'"))
        [row] = strict_json(self.out("compare run --by instance --format json"))["instances"]
        self.assertEqual(row["best_known"], 3)

    @unittest.skipUnless(GRAPHS.is_dir(), "needs the DIMACS graphs")
    def test_colour_makes_the_published_number_of_colourings(self):
        for name, size, colourings in (("keller4", 11, 13725), ("C125.9", 34, 50240), ("san200_0.9_2", 60, 229567)):
            solved = strict_json(self.out("solve clique --strategy colour --engine sequential --json", GRAPHS / f"{name}.clq"))
            self.assertEqual((solved["objective"], solved["nodes"]), (size, colourings))
            self.assertEqual(self.out("solve clique", GRAPHS / f"{name}.clq").split()[0], str(size))

    def test_a_malformed_graph_gets_its_line_and_cause(self):
        for text, said in (("e 1 2\n", ":1:1: expected a line such as"), ("p edge 3 1\n\ne 1 4\n", ":3:5: a vertex"),
                           ("p edge 3 3\ne 1 2\n", "cut off"), ("p edge 10000001 0\n", "0 to 10000000"),
                           ("p edge 3 1\ne 1 2 3\n", ":2:7: expected the end of the line")):
            self.refused("solve clique", said, stdin=text)


class Programs(ProgramTest):
    def record_of(self, suite, status=0):
        shutil.rmtree(self.folder / "run", ignore_errors=True)
        return [record for record in self.run_suite(suite, status=status) if record["strategy"] == "mine"]

    def test_patterns_and_exit_codes_need_no_wrapper(self):
        self.write("g.clq", TRIANGLE)
        suite = FILES + 'strategies = ["colour"]\n'
        talks = ["sh", "-c", 'grep -q "^n 1 7" "$0" && echo "o 2\no 3\nv 3 1 2\nc nodes=17"; exit 30']
        keys = ['input = "path"', r"objective = '^o (\d+)'", r"nodes = 'nodes=(\d+)'", "exit_codes = [10, 30]"]
        [whole] = self.record_of(suite + program(talks, *keys, "answer = '^v (.*)'"))
        self.assertEqual((whole["answer"], whole["nodes"], whole["verified"]), ("3\n3 1 2", 17, True))
        self.assertIsNone(whole["start_up_seconds"])  # it gave no answer on the smallest graph
        [bare] = self.record_of(suite + program(talks, *keys))
        self.assertEqual((bare["objective"], bare["answer"], bare["vouched_by"]), (3, None, "strategy"))
        [unmatched] = self.record_of(suite + program(talks, *keys, "answer = '^w (.*)'"), status=1)
        self.assertIn("matches nothing", unmatched["message"])
        [crashed] = self.record_of(suite + program(talks, *keys[:3]), status=1)
        self.assertEqual(crashed["status"], "crash")
        [stopped] = self.record_of(suite + 'time_limit = "200ms"\n' + program(["sh", "-c", "echo o 2; sleep 9"], keys[1]))
        self.assertEqual((stopped["status"], stopped["objective"]), ("time-limit", 2))
        self.write("suite.toml", suite + program(talks, "answer = '(v'"))
        self.refused("run suite.toml", "regular expression")

    def test_a_program_serves_any_goal(self):
        for goal, answer in (("count", "4"), ("all", "4"), ("first", "1 3 5 0 2 4")):
            suite = CASE.replace("clique", "queens") + f'set = {{ n = 6 }}\ninstances = 1\ngoal = "{goal}"\nstrategies = ["scan"]\n'
            [record] = self.record_of(suite + program([COPPICE, "solve", "queens", "--goal", goal, "--strategy", "scan"]))
            self.assertEqual((record["answer"], record["verified"]), (answer, True))

    def test_the_original_is_the_file_as_it_was_written(self):
        self.write("two.in", b"2\r\n1\r\n+\r\n1\r\n-\r\n")
        suite = CASE.replace("clique", "sign-matrix") + 'files = ["two.in"]\nstrategies = []\n'
        records = self.record_of(suite + program(["sh", "-c", "cmp -s - two.in && printf '1\\n-1\\n'"], 'input = "original"'))
        self.assertCountEqual([(r["answer"], r["instances_in_input"]) for r in records], [("1", 2), ("-1", 2)])
        self.assertIn("whole file", self.printed)

    @unittest.skipUnless(shutil.which("cliquer"), "needs cliquer")
    def test_the_example_races_cliquer(self):
        suite = (SOURCE / "examples/cliques/cliquer.toml").read_text().replace("instances = 6", "instances = 1\nrounds = 3")
        records = self.run_suite(suite.replace("150", "40"))
        self.assertEqual({(r["status"], r["verified"]) for r in records}, {("complete", True)})
        self.assertEqual({r["strategy"] for r in records if r["start_up_seconds"]}, {"cliquer"})


class Extending(ProgramTest):
    def extend(self, keys, **options):
        self.write("suite.toml", CASE + "set = { vertices = 30 }\n" + keys)
        return self.out("run suite.toml --out run --extend", **options)

    def test_only_what_is_new_is_measured_and_nothing_is_lost(self):
        self.extend('instances = 2\nstrategies = ["baseline", "colour"]')
        first = self.records()
        printed = self.extend('instances = 3\nrounds = 2\nstrategies = ["colour", "rules"]', program=ROGUE)
        records = self.records()
        self.assertEqual(records[:4], first)
        self.assertEqual(len({key_of(record) for record in records}), 2 + 2 * 3 * 2)
        self.assertEqual(len(records), 4 + 2 * 3 * 2)  # the other build measured colour anew
        self.assertEqual({record["sitting"] for record in records[4:]}, {2})
        self.assertRegex(" ".join(printed.split()), "different sittings .* widened by .* another build")
        self.assertNotIn("unfinished", printed)
        self.call("run suite.toml --out run", program=ROGUE)
        self.assertEqual(self.records(), records)
        self.assertIn("14 records confirmed", self.out("replay run"))

    def test_methods_that_grew_together_are_still_interleaved(self):
        self.extend("instances = 2")
        self.assertNotIn("sittings", self.extend("instances = 3\nrounds = 2"))

    def test_a_change_is_refused_without_it_and_a_case_keeps_its_kernel(self):
        self.extend("instances = 1")
        self.write("suite.toml", CASE.replace("clique", "queens"))
        self.refused("run suite.toml --out run", "--extend")
        self.refused("run suite.toml --out run --extend", "another name")

    def test_records_under_other_limits_or_of_another_program_are_not_mixed(self):
        self.extend("instances = 1\n" + program(["sleep", "9"]).replace("[[", 'time_limit = "50ms"\n[[', 1))
        for keys, said in (("", "other limits"), ('time_limit = "50ms"\n' + program(["sleep", "8"]), "keys for mine")):
            self.write("suite.toml", CASE + keys)
            self.refused("run suite.toml --out run --extend", said)

    def test_instances_of_two_seeds_get_different_names(self):
        for seed in (1, 2):
            self.write("suite.toml", f"seed = {seed}\n" + CASE + "set = { vertices = 30 }\ninstances = 1")
            self.call("run suite.toml --out run --extend")
        rows = strict_json(self.out("compare run --by instance --format json"))["instances"]
        self.assertEqual(len({row["name"] for row in rows}), 2)
