"""Tries every number up to n."""


def main() -> None:
    number = int(input())
    print(sum(number % divisor == 0 for divisor in range(1, number + 1)))


main()
