"""Counts the divisors in pairs. This is wrong: the root of a square is its own partner."""

from math import isqrt


def main() -> None:
    number = int(input())
    print(2 * sum(number % low == 0 for low in range(1, isqrt(number) + 1)))


main()
