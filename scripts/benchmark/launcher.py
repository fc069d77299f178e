"""Run a command, and print its seconds, its peak memory in bytes and whether it ended in time.

A child inherits its parent's peak memory, so the parent has to be a small process like this one.
Usage: launcher.py SECONDS OUTPUT_FILE COMMAND...
"""

import resource
import subprocess
import sys
import threading
import time

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def main(patience: str, output: str, *command: str) -> None:
    with open(output, "wb") as file:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
        # A wait with a timeout would poll, and add up to 50 ms.
        timer = threading.Timer(float(patience), process.kill)
        timer.start()
        process.wait()
        seconds = time.perf_counter() - start
        timer.cancel()
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * _RSS_UNIT
    print(seconds, peak, int(seconds < float(patience)))


if __name__ == "__main__":
    main(*sys.argv[1:])
