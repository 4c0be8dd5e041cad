"""Prints, as JSON, the milliseconds that the C library takes for what package.mjs times."""

import ctypes
import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

CHECKS = 51


def milliseconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return (time.process_time() - start) * 1000


def checker(library: ctypes.CDLL, scheme: str) -> Callable[[], None]:
    contents = [
        Path(name).read_bytes()
        for name in (f"{scheme}.pub", f"{scheme}.pqsig", "small")
    ]
    buffers = [
        part
        for content in contents
        for part in (content, ctypes.c_size_t(len(content)))
    ]
    reason = ctypes.c_char_p()

    def check() -> None:
        if library.pqsig_verify(*buffers, b"small", ctypes.byref(reason)) != 0:
            sys.exit(f"a timed signature did not verify: {reason.value!r}")

    return check


def main(path: str, schemes: list[str]) -> None:
    times = {"first": milliseconds(lambda: checker(ctypes.CDLL(path), schemes[0])())}
    for scheme in schemes:
        check = checker(ctypes.CDLL(path), scheme)
        times[scheme] = statistics.median(milliseconds(check) for _ in range(CHECKS))
    print(json.dumps(times))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
