"""Runs a command and writes down its time and peak memory: `launcher.py REPORT CORES COMMAND...`.

Linux starts a child's peak at its parent's size, so the parent has to be as small as this.
"""

import os
import sys
import time

report, cores, *command = sys.argv[1:]
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-int(cores) :])
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
with open(report, "w") as file:
    print(time.perf_counter() - began, usage.ru_maxrss * 1024, file=file)
sys.exit(os.waitstatus_to_exitcode(status))
