// Looks ahead from each day. That is quick on random days, and too slow if none is warmer.

#include <iostream>
#include <vector>

int main() {
    int length;
    std::cin >> length;
    std::vector<int> days(length);
    for (auto& day : days) std::cin >> day;
    long long total = 0;
    for (int today = 0; today < length; today++) {
        int day = today + 1;
        while (day < length && days[day] <= days[today]) day++;
        if (day < length) total += day - today;
    }
    std::cout << total << '\n';
}
