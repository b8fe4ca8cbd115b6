#pragma once

namespace carom::detail {

/// A sum that keeps what each addition rounds away (Knuth's two-sum).
struct CompensatedSum {
    double sum = 0;
    double error = 0;

    void add(double term) {
        const double next = sum + term;
        const double taken = next - sum;
        error += (sum - (next - taken)) + (term - taken);
        sum = next;
    }
    [[nodiscard]] double value() const { return sum + error; }
};

} // namespace carom::detail
