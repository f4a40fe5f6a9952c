// Each divisor below the square root has a partner above it.

#include <iostream>

int main() {
    long long number;
    std::cin >> number;
    int divisors = 0;
    for (long long low = 1; low * low <= number; low++) {
        if (number % low == 0) divisors += low * low == number ? 1 : 2;
    }
    std::cout << divisors << '\n';
}
