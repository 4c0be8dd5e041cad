#!/usr/bin/env python3
"""Prints log2 of the cost of each known attack on a code-based or multivariate set.

Name built-in sets, by patterns too, or give a family and its numbers:

  estimate.py stern-1 'cve-*'
  estimate.py stern n=1024 k=512 w=112 rounds=219 seed_bytes=16
  estimate.py sdith n=10360 k=9928 w=56 seed_bytes=16
  estimate.py pqsigrm n=4096 k=2511 w=495
  estimate.py uov vinegar=74 oil=45
  estimate.py rainbow vinegar=19 first_oil=18 second_oil=19

veron, jkpt and cve take the same numbers as stern. The exit status is 1 if
`pqsig schemes` shows a figure above the computed one, and 2 for an error.

It needs `pip install cryptographic-estimators==2.1.1`. Attacks are classical, and
are counted as that package does by default: memory is free, and a product in
GF(256) is 64 bit operations. A large set takes many minutes.
"""

import argparse
import inspect
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache
from math import comb, isfinite, log2
from typing import Any, NamedTuple

from cryptographic_estimators.MQEstimator import Lokshtanov, MQEstimator
from cryptographic_estimators.RegSDEstimator import RegSDEstimator
from cryptographic_estimators.SDEstimator import SDEstimator
from cryptographic_estimators.SDFqEstimator import SDFqEstimator
from cryptographic_estimators.UOVEstimator import UOVEstimator

FIELD = 256
DECODING = "decoding"
SLOW_ALGORITHMS = re.compile("BJMM|BothMay|Intersection")


class Attack(NamedTuple):
    name: str
    unit: str
    bits: Callable[[], float]  # The estimator works on the first call only.


@cache  # Many sets share a code.
def estimate(goal: str, estimator: Any, **problem: int) -> list[Attack]:
    ways = estimator(**problem).algorithms()
    if not ways:
        raise ValueError(f"the estimator has no algorithm of this size for {goal}")
    return [
        Attack(f"{goal}: {type(way).__name__}", "bit operations", way.time_complexity)
        for way in ways
    ]


def guess(what: str, bits: float) -> Attack:
    return Attack(f"guessing {what}", "hashes", lambda: bits)


def three_pass(
    n: int, k: int, w: int, rounds: int, seed_bytes: int
) -> Iterator[Attack]:
    yield from estimate(DECODING, SDEstimator, n=n, k=k, w=w)
    yield guess("a seed", 8 * seed_bytes)
    yield guess("the challenges", rounds * log2(3 / 2))


def cve(n: int, k: int, w: int, rounds: int, seed_bytes: int) -> Iterator[Attack]:
    yield from estimate(DECODING, SDFqEstimator, n=n, k=k, w=w, q=FIELD)
    yield guess("a seed", 8 * seed_bytes)
    # Kales and Zaverucha: retry until j alphas are right, then the other rounds' bits.
    alphas = FIELD - 1
    draws, lucky_draws = alphas**rounds, 0
    costs = []
    for j in range(rounds, -1, -1):
        lucky_draws += comb(rounds, j) * (alphas - 1) ** (rounds - j)
        costs.append(log2(draws + (lucky_draws << (rounds - j))) - log2(lucky_draws))
    yield guess("the challenges", min(costs))


def sdith(n: int, k: int, w: int, seed_bytes: int) -> Iterator[Attack]:
    yield from estimate(DECODING, RegSDEstimator, n=n, k=k, w=w)
    yield guess("a seed", 8 * seed_bytes)


def pqsigrm(n: int, k: int, w: int) -> Iterator[Attack]:
    yield from estimate("forgery by decoding", SDEstimator, n=n, k=k, w=w)


def uov(vinegar: int, oil: int) -> Iterator[Attack]:
    yield from estimate("UOV", UOVEstimator, n=vinegar + oil, m=oil, q=FIELD)


def mq_estimator(n: int, m: int) -> Any:
    # Lokshtanov's solver is never the cheapest. The package leaves it out for UOV too.
    return MQEstimator(n=n, m=m, q=FIELD, excluded_algorithms=[Lokshtanov])


def for_each_guess(attack: Attack) -> Attack:
    return attack._replace(bits=lambda: attack.bits() + log2(FIELD))


def rainbow(vinegar: int, first_oil: int, second_oil: int) -> Iterator[Attack]:
    # Beullens's simple attack in characteristic 2. One guess in FIELD leaves a solvable
    # system of m - 1 forms in vinegar - 1 variables, one of which can be set to 1.
    m = first_oil + second_oil
    solvers = estimate("simple attack", mq_estimator, n=vinegar - 2, m=m - 1)
    yield from map(for_each_guess, solvers)


FAMILIES: dict[str, Callable[..., Iterator[Attack]]] = {
    "stern": three_pass,
    "veron": three_pass,
    "jkpt": three_pass,
    "cve": cve,
    "sdith": sdith,
    "pqsigrm": pqsigrm,
    "uov": uov,
    "rainbow": rainbow,
}


def report(
    title: str, family: str, numbers: dict[str, int], *, quick: bool
) -> list[Attack]:
    """Prints and returns the attacks that apply, the cheapest first."""
    if family not in FAMILIES:
        raise ValueError(f"the family must be one of {', '.join(FAMILIES)}")
    needed = inspect.signature(FAMILIES[family]).parameters
    if numbers.keys() != needed.keys():
        raise ValueError(f"{family} takes {' '.join(f'{name}=N' for name in needed)}")
    print(title, *(f"{name}={value}" for name, value in numbers.items()), flush=True)
    attacks = [
        attack
        for attack in FAMILIES[family](**numbers)
        if not (quick and SLOW_ALGORITHMS.search(attack.name))
        and isfinite(attack.bits())
    ]
    attacks.sort(key=lambda attack: attack.bits())
    for attack in attacks:
        print(f"{attack.bits():9.1f}  {attack.unit:14}  {attack.name}")
    return attacks


def check_figure(label: str, shown: float, attacks: list[Attack]) -> bool:
    computed = round(attacks[0].bits(), 1)  # pqsig shows one decimal place.
    holds = shown <= computed
    verdict = "ok" if holds else "TOO HIGH"
    print(f"  {verdict}: {label} shown as {shown:.1f}, computed as {computed:.1f}")
    return holds


def check_scheme(scheme: dict[str, Any], *, quick: bool) -> bool:
    attacks = report(
        scheme["name"], scheme["family"], scheme["dimensions"], quick=quick
    )
    if scheme["status"] == "broken":
        print(f"  broken, whatever the costs above: {scheme['note']}")
        return True
    holds = check_figure("security", scheme["security_bits"], attacks)
    if quoted := re.search(r"decoding costs 2\^([0-9.]+)", scheme["note"]):
        decoding = [attack for attack in attacks if attack.name.startswith(DECODING)]
        holds &= check_figure(DECODING, float(quoted[1]), decoding)
    return holds


def built_in(pqsig: str, pattern: str) -> list[dict[str, Any]]:
    command = [pqsig, "schemes", "--json", "--", pattern]
    run = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    listing = json.loads(run.stdout)
    if not listing["ok"]:
        raise ValueError(listing["error"]["message"])
    schemes = [scheme for scheme in listing["schemes"] if scheme.get("dimensions")]
    if not schemes:
        raise ValueError(f"{pattern} names no code-based or multivariate set")
    return schemes


def parse_numbers(words: list[str]) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for word in words:
        match = re.fullmatch(r"(\w+)=([1-9][0-9]*)", word)
        if not match or match[1] in numbers:
            raise ValueError(f"{word}: give each number once, as NAME=N with N above 0")
        numbers[match[1]] = int(match[2])
    return numbers


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pqsig", default="pqsig", help="the command to ask")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="leave out the slowest to compute: BJMM, Both-May and UOV's intersection",
    )
    parser.add_argument("words", nargs="+", metavar="SET")
    arguments = parser.parse_args()
    words: list[str] = arguments.words
    quick: bool = arguments.quick
    try:
        if words[0] in FAMILIES or any("=" in word for word in words):
            report(words[0], words[0], parse_numbers(words[1:]), quick=quick)
            return 0
        schemes = [found for word in words for found in built_in(arguments.pqsig, word)]
        too_high = [s["name"] for s in schemes if not check_scheme(s, quick=quick)]
    except (ArithmeticError, OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    if too_high:
        print("error: pqsig claims too much for", *too_high, file=sys.stderr)
    return 1 if too_high else 0


if __name__ == "__main__":
    sys.exit(main())
