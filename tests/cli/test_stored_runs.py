import csv
import io
import json
import random
import resource
import shutil
import time
from pathlib import Path

from harness import ROGUE, SOURCE, ProgramTest, key_of, strict_json

SUITE = 'min_time = "1us"\n[[case]]\nkernel = "quento"\nstrategies = ["baseline", "walk-sums"]\nengines = ["sequential"]\ninstances = '
RUN = "run suite.toml --out run"


class Resume(ProgramTest):
    def journal(self):
        file = self.folder / "run/records.jsonl"
        return file.read_bytes() if file.exists() else b""

    def assert_finishes_with(self, planned):
        finished = self.journal().rpartition(b"\n")[0]
        self.call(RUN)
        self.assertTrue(self.journal().startswith(finished))
        keys = [key_of(record) for record in self.records()]
        self.assertEqual((len(keys), len(set(keys))), (planned, planned))

    def test_kills_at_random_moments_lose_and_repeat_nothing(self):
        self.write("suite.toml", SUITE + "20")
        moments = random.Random(1)
        for kill in range(20):
            process = self.start(RUN)
            self.wait_for(lambda: self.journal().count(b"\n") >= 5 * (kill - 5))
            time.sleep(moments.uniform(0, 0.01 if kill > 5 else 0.1))
            process.kill()
            process.wait()
        self.assert_finishes_with(120)

    def test_a_torn_last_line_is_measured_again(self):
        self.run_suite(SUITE + "1")
        self.write("run/records.jsonl", self.journal()[:-40])
        self.assert_finishes_with(6)

    def test_a_full_disk_is_an_error_that_can_be_resumed(self):
        self.write("suite.toml", SUITE + "3")
        small_files = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
        self.refused(RUN, "records.jsonl", RUN, preexec_fn=small_files)
        self.assertGreater(len(self.records()), 0)
        self.assert_finishes_with(18)

    def test_only_the_same_run_is_resumed(self):
        self.run_suite(SUITE + "1")
        before = self.journal()
        self.run_suite("# A comment changes nothing.\n" + SUITE + "1")
        self.refused(RUN, "build", program=ROGUE)
        self.write("suite.toml", SUITE + "2")
        self.refused(RUN, "suite")
        self.refused("run suite.toml --out .", "not a run")
        self.assertEqual(self.journal(), before)

    def test_a_second_writer_is_refused(self):
        line = "run --kernel queens --set n=28 --time-limit 10min --engines sequential --out run"
        self.start(line)
        self.wait_for((self.folder / "run/run.json").exists)
        self.refused(line, "another process")


class VersionOneOne(ProgramTest):
    """A race that version 1.1 stored, with the fields that it added to format 1."""

    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "tests/cli/stored/version-1.1", self.folder / "run")

    def test_every_command_opens_it_whole(self):
        records = self.records()
        rows = list(csv.DictReader(io.StringIO(self.out("export run"))))
        self.assertEqual([(row["build"], row["answer"]) for row in rows],
                         [(record["build"], record["answer"]) for record in records])
        own = sum(record["build"] == "this" for record in records)
        self.assertIn(f"{own} records confirmed", self.out("replay run"))
        for kind in ("rules", "anytime", "profile"):
            self.assertIn(kind, self.out("plot run"))
        self.call("report run")

    def test_its_rules_instances_and_builds_are_compared(self):
        table = lambda by: strict_json(self.out(f"compare run --by {by} --format json"))
        self.assertEqual({row["rule"] for row in table("rule")["rules"]}, {"room", "quota", "reach"})
        self.assertIn(("triangle.clq", 3), [(row["name"], row["best_known"]) for row in table("instance")["instances"]])
        self.assertEqual({(row["baseline"], row["candidate"]) for row in table("build")["comparisons"]}, {("old", "this")})


class RulingsOfOneOne(ProgramTest):
    """A run in which version 1.1 found a wrong answer, and took away its time."""

    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "tests/cli/stored/rulings-1.1", self.folder / "run")
        self.unsound = Path(ROGUE).with_name("unsound")

    def exported(self):
        return list(csv.DictReader(io.StringIO(self.out("export run"))))

    def test_the_judge_rules_as_that_version_did(self):
        self.assertEqual([(row["status"], row["vouched_by"]) for row in self.exported()],
                         [(record["status"], record["vouched_by"]) for record in self.records()])
        self.assertIn("The same", self.out("replay run", program=self.unsound))

    def test_it_is_extended_in_the_present_format_and_loses_nothing(self):
        before = self.exported()
        manifest = json.loads((self.folder / "run/run.json").read_text())
        self.write("suite.toml", manifest["suite"] + '[[case]]\nkernel = "triples"\ninstances = 1\nstrategies = "sound"\n')
        self.call(RUN + " --extend", program=self.unsound, status=1)
        self.assertEqual(json.loads((self.folder / "run/run.json").read_text())["format"], 2)
        self.assertEqual(self.exported()[:len(before)], before)
        self.assertEqual({row["case"] for row in self.exported()[len(before):]}, {"triples-4"})
        self.assertIn("The same", self.out("replay run", program=self.unsound))


class FormatOne(ProgramTest):
    """A run that was stored in format 1. Every release must open it, as it is."""

    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "tests/cli/stored/format-1", self.folder / "run")

    def edit_records(self, edit):
        records = self.records()
        edit(records)
        self.write("run/records.jsonl", "".join(json.dumps(record) + "\n" for record in records))

    def test_every_command_opens_it_whole(self):
        records = self.records()
        complete = sum(record["status"] == "complete" for record in records)
        self.assertIn(f"{complete} records confirmed", self.out("replay run"))
        rows = csv.DictReader(io.StringIO(self.out("export run")))
        self.assertEqual([row["answer"] for row in rows], [record["answer"] or "" for record in records])
        comparisons = strict_json(self.out("compare run --format json"))["comparisons"]
        self.assertIn(("leaf-eval", "walk-sums"), [(c["baseline"], c["candidate"]) for c in comparisons])
        self.assertIn("depth", self.out("plot run"))
        self.call("report run")
        page = (self.folder / "run/report.html").read_text()
        self.assertEqual(page.count("<figure"), len(list(self.folder.glob("run/plots/*.svg"))))
        self.assertIn("walk-sums", page)

    def test_a_case_is_headed_by_what_its_instances_are(self):
        self.assertIn("ladder (quento, first, planted, columns=4, numbers=4, rows=4, 6 instances)", self.out("compare run"))

    def test_a_regression_fails_a_job(self):
        shutil.copytree(self.folder / "run", self.folder / "old")
        self.edit_records(lambda records: [r.update(seconds=r["seconds"] * 3) for r in records if r["seconds"]])
        self.call("compare old run --fail-if-slower 5%", status=1)
        self.call("compare run old --fail-if-slower 5%")
        self.refused("compare run --fail-if-slower 5%", "two runs", "--against")

    def test_replay_names_a_changed_node_count(self):
        record = next(r for r in self.records() if r["engine"] == "sequential" and r["status"] == "complete")
        self.edit_records(lambda records: records[records.index(record)].update(nodes=record["nodes"] + 1))
        self.assertRegex(self.out("replay run", status=1), record["instance"] + ".*nodes")

    def test_replay_names_a_changed_instance(self):
        one, other = sorted((self.folder / "run/instances").glob("ladder-*.txt"))[:2]
        shutil.copy(other, one)
        self.assertIn(one.stem, self.out("replay run", status=1))

    def test_it_may_be_saved_again_in_other_encodings(self):
        clean, text = self.out("export run"), (self.folder / "run/records.jsonl").read_text()
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("run/records.jsonl", text.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.out("export run"), clean)

    def test_damage_is_named_by_line(self):
        self.edit_records(lambda records: records[2].pop("status"))
        self.refused("compare run", "records.jsonl, line 3")
