import signal
from pathlib import Path

from harness import ROGUE, ProgramTest, is_alive

WORDS = 'rounds = 2\nmin_time = "1ms"\n[[case]]\nkernel = "words"\ninstances = 1\nengines = ["sequential"]\n'

# Leaves a grandchild in a session of its own, where a kill of the process group would miss it.
LITTER = 'setsid sleep 600 & echo $! $$ > pids.tmp; mv pids.tmp pids; exec sleep 600'


def programs(kernel="queens", settings="set = { n = 6 }", **scripts):
    text = f'rounds = 1\nmin_time = "1us"\n[[case]]\nkernel = "{kernel}"\ninstances = 1\nstrategies = []\n{settings}\n'
    for name, script in scripts.items():
        text += f"[[case.program]]\nname = '{name}'\ncommand = ['sh', '-c', '''{script}''']\n"
    return text


class Strategies(ProgramTest):
    def test_each_failure_is_one_record_and_the_run_goes_on(self):
        expected = {"plain": "complete", "chatter": "complete", "abort": "crash", "exit": "crash",
                    "throw": "crash", "hog": "memory-limit", "miscount": "wrong-answer",
                    "drift": "wrong-answer"}
        records = self.run_suite(WORDS.replace("1ms", "20ms") + f'memory_limit = "300MiB"\nstrategies = {list(expected)}',
                                 status=1, program=ROGUE)
        self.assertEqual({record["strategy"]: record["status"] for record in records}, expected)
        self.assertEqual(len(records), len(expected) + 2)
        for record in records:
            self.assertEqual(record["seconds"] is None, record["status"] != "complete" and record["strategy"] != "miscount", record)
        messages = {record["strategy"]: record["message"] for record in records}
        self.assertIn("out of ideas", messages["throw"])
        self.assertRegex(messages["miscount"], '"32".*"64"')
        self.call("run suite.toml --out run", status=1, program=ROGUE)

    def test_a_slow_search_is_cut_off_once_and_is_no_failure(self):
        records = self.run_suite(WORDS + 'time_limit = "100ms"\nstrategies = ["plain", "hang", "crawl"]', program=ROGUE)
        stopped = [record for record in records if record["strategy"] != "plain"]
        self.assertEqual([(record["status"], record["answer"]) for record in stopped], [("time-limit", None)] * 2)
        self.assertGreaterEqual(min(record["seconds"] for record in stopped), 0.1)
        self.assertEqual(len(records), 4)

    def test_a_node_limit_is_exact(self):
        (record,) = self.run_suite(WORDS + 'node_limit = 50\nstrategies = ["plain"]', program=ROGUE)
        self.assertEqual((record["status"], record["nodes"], record["verified"]), ("node-limit", 50, False))

    def test_a_users_puzzle_has_every_command_and_keeps_its_names(self):
        name = "it's `a` <b>_한글"
        self.run_suite(WORDS + f'strategies = ["plain", "{name}"]', program=ROGUE)
        self.assertIn(name, self.printed)
        self.assertIn(name, self.out("export run", program=ROGUE))
        self.assertIn("4 records confirmed", self.out("replay run", program=ROGUE))
        self.assertIn("ladder", self.out("plot run --kind ladder", program=ROGUE))
        recipe = self.out("generate words --set bits=5", program=ROGUE)
        self.assertEqual(self.out("solve words", stdin=recipe, program=ROGUE), "32\n")
        self.refused("solve words", "bits", stdin="bits = 99", program=ROGUE)


class Programs(ProgramTest):
    def test_each_is_judged_by_what_it_prints(self):
        records = self.by_strategy(programs(
            right='cat >> seen; printf " 4\\r\\n"', wrong="echo 5", silent="true", garbled="printf '\\377' ",
            failing="echo 4; echo oops >&2; exit 3", flood="yes"), status=1)
        self.assertEqual({name: record["status"] for name, record in records.items()},
                         {"right": "complete", "wrong": "wrong-answer", "silent": "wrong-answer",
                          "garbled": "wrong-answer", "failing": "crash", "flood": "wrong-answer"})
        self.assertEqual((records["right"]["engine"], records["right"]["nodes"]), ("program", None))
        self.assertIn("oops", records["failing"]["message"])
        self.assertEqual(set((self.folder / "seen").read_text().splitlines()), {"n = 6", "n = 1"})  # and its start-up

    def test_a_family_that_promises_a_solution_is_believed(self):
        (record,) = self.run_suite(programs("quento", "", quitter="echo 0"), status=1)
        self.assertIn("known to have a solution", record["message"])

    def test_a_count_with_no_reference_is_not_verified(self):
        (record,) = self.run_suite(programs(settings="set = { n = 20 }\nnode_limit = 9", guess="echo 7"))
        self.assertEqual((record["status"], record["verified"]), ("complete", False))

    def test_answers_that_contradict_each_other_fail_the_run(self):
        self.run_suite(programs(settings="set = { n = 20 }\nnode_limit = 9", a="echo 7", b="echo 8"), status=1)
        self.assertIn("one of them is wrong", " ".join(self.printed.split()))
        self.assertIn("No record could be replayed", self.out("replay run"))

    def test_every_repeat_is_judged(self):
        for wrong in (3, 5):
            text = programs(racy=f"if [ -e once ]; then echo 4; else touch once; echo {wrong}; fi")
            self.write(f"{wrong}/suite.toml", text.replace("1us", "300ms"))
            self.call(f"run {wrong}/suite.toml --out run-{wrong}", status=1)
            self.assertEqual(self.records(f"run-{wrong}")[0]["answer"], str(wrong))

    def test_nothing_that_reads_a_run_executes_its_programs(self):
        self.run_suite(programs(marker="touch ran; echo 4"))
        (self.folder / "ran").unlink()
        for command in ("replay", "compare", "report", "export"):
            self.call(f"{command} run")
        self.assertEqual(list(self.folder.rglob("ran")), [])

    def assert_all_gone(self):
        pids = (self.folder / "pids").read_text().split()
        self.assertEqual(len(pids), 2)
        self.wait_for(lambda: not any(map(is_alive, pids)))

    def test_no_process_outlives_a_limit(self):
        (record,) = self.run_suite(programs(settings='set = { n = 6 }\ntime_limit = "1s"', litter=LITTER))
        self.assertEqual((record["status"], record["seconds"]), ("time-limit", 1))
        self.assert_all_gone()

    def test_no_process_outlives_ctrl_c_or_a_killed_parent(self):
        self.write("suite.toml", programs(settings='set = { n = 6 }\ntime_limit = "10min"', litter=LITTER))
        for number, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9)):
            process = self.start("run suite.toml --out run")
            self.wait_for((self.folder / "pids").exists)
            process.send_signal(number)
            self.assertEqual(process.wait(30), status)
            self.assert_all_gone()
            self.assertEqual(self.records(), [])
            (self.folder / "pids").unlink()

    def test_ctrl_c_or_a_kill_during_set_up_leaves_no_search_running(self):
        for number, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9)):
            process = self.start("run --kernel queens --set n=28 --time-limit 10min --out run")
            children = lambda: Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            self.wait_for(children)
            (worker,) = children()
            process.send_signal(number)
            self.assertEqual(process.wait(30), status)
            self.wait_for(lambda: not is_alive(worker))
