"""Sets the simulator's counts for each chapter's main program beside those of a real sm_90 GPU.

Usage: python3 common/simulator/bench/against_ncu.py build/gpu/ncu
`.ci/gpu` leaves ncu's counts in that folder.
"""

import csv
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

MEMLAB = Path(__file__).resolve().parents[3] / "memlab"
METRIC_LIST = Path(__file__).with_name("ncu_metrics.txt")  # Our name for a count, then ncu's.
METRICS = dict(line.split() for line in METRIC_LIST.read_text(encoding="utf-8").splitlines())


def measured_launches(report: Path) -> list[dict[str, str]]:
    with report.open(encoding="utf-8") as lines:
        rows = csv.DictReader(line for line in lines if line.startswith('"'))
        return [row for row in rows if row["ID"]]  # The row without an ID holds the units.


def main() -> None:
    reports = sorted(Path(sys.argv[1]).glob("*.csv"))
    agreements: Counter[bool] = Counter()
    for report in reports:
        program = MEMLAB.parent / "chapters" / report.stem / "main.hip"
        run = subprocess.run([str(MEMLAB), "run", str(program), "--on", "sim:sm_90", "--json"],
                             stdout=subprocess.PIPE, check=True)
        simulated = json.loads(run.stdout)["programs"][0]["launches"]
        measured = measured_launches(report)
        # Chapter 05 ends with a race that only a GPU runs.
        for ours, theirs in zip(simulated, measured[:len(simulated)], strict=True):
            ours["global_load_sectors"] += ours["async_load_sectors"]  # As ncu counts cp.async.
            for counter, metric in METRICS.items():
                real = int(theirs[metric].replace(",", ""))
                if ours[counter] or real:
                    agreements[ours[counter] == real] += 1
                if ours[counter] != real:
                    print(f"{report.stem} {ours['kernel']} {counter}: {ours[counter]}, ncu {real}")
    print(f"{agreements[True]} of {agreements.total()} counts that are not zero agree")


if __name__ == "__main__":
    main()
