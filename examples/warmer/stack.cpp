// Keeps the days that still wait on a stack.

#include <iostream>
#include <vector>

int main() {
    int length;
    std::cin >> length;
    std::vector<int> days(length), waiting;
    long long total = 0;
    for (int today = 0; today < length; today++) {
        std::cin >> days[today];
        while (!waiting.empty() && days[waiting.back()] < days[today]) {
            total += today - waiting.back();
            waiting.pop_back();
        }
        waiting.push_back(today);
    }
    std::cout << total << '\n';
}
