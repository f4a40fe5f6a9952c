"""Accepts one line with a number from 1 to 10^12."""

import re
import sys


def main() -> None:
    text = sys.stdin.read()
    is_valid = re.fullmatch(r"[1-9][0-9]{0,12}\n", text) and int(text) <= 10**12
    sys.exit(42 if is_valid else 43)


main()
