"""Looks ahead from each day. Too slow for a long list, but plainly right."""


def main() -> None:
    length = int(input())
    days = list(map(int, input().split()))
    total = 0
    for today in range(length):
        total += next((day - today for day in range(today, length) if days[day] > days[today]), 0)
    print(total)


main()
