"""The setting simd, from the command line to the record."""

from pathlib import Path

from harness import OPTIMISED, ProgramTest, strict_json

VECTORS = "avx2" if "avx2" in Path("/proc/cpuinfo").read_text().split() else "portable"
QUEENS = '[[case]]\nkernel = "queens"\ninstances = 1\nrounds = 1\nmin_time = "1us"\nengines = ["sequential"]\n'


class Simd(ProgramTest):
    def solve(self, options, status=0):
        line = f"solve queens --set n=12 --strategy bitboard --engine sequential --json {options}"
        return strict_json(self.out(line, status=status))

    def test_it_changes_the_path_and_no_count(self):
        on, off = self.solve(""), self.solve("--simd off")
        for record in on, off:
            self.assertEqual((record["solutions"], record["nodes"]), (14200, 856189))
        self.assertEqual((on["simd"], off["simd"], off["vector_path"]), ("on", "off", "scalar"))
        self.assertIn(on["vector_path"], (VECTORS,) if OPTIMISED else (VECTORS, "scalar"))

    def test_a_node_limit_is_exact_on_either_path(self):
        on, off = (self.solve(f"--node-limit 500001 --simd {simd}", status=3) for simd in ("on", "off"))
        self.assertEqual((on["nodes"], off["nodes"]), (500001, 500001))

    def test_a_suite_sweeps_it(self):
        records = self.run_suite(QUEENS + 'strategies = ["bitboard"]\nsimd = [true, "off", "on"]')
        self.assertEqual(sorted(record["simd"] for record in records), ["off", "on"])
        self.assertIn("did not run on vectors", " ".join(self.printed.split()))
        self.assertIn("The same", self.out("replay run"))

    def test_a_bad_value_is_refused(self):
        self.refused("solve queens --simd of", "--simd", "off")
        self.write("suite.toml", QUEENS + 'simd = "avx2"')
        self.refused("run suite.toml --out run", "suite.toml:7:8: simd", "off, on")
