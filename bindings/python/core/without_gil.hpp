#pragma once

#include "values.hpp"

#include <chrono>

namespace carom::python {

/// Lets other Python threads run for as long as it lives.
class WithoutGil {
public:
    static constexpr std::chrono::milliseconds between_looks{20};

    WithoutGil() : state_(PyEval_SaveThread()) {}
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    // Python ends a daemon thread that asks for the GIL at exit by unwinding its stack.
    ~WithoutGil() noexcept(false) { // NOLINT(performance-noexcept-destructor)
        if (state_ != nullptr) PyEval_RestoreThread(state_);
    }

    /// Now and then runs Python's signal handlers, and throws what they raise.
    void answer_signals() {
        const auto now = std::chrono::steady_clock::now();
        if (next_look_ == Instant{}) next_look_ = now + between_looks;
        if (now < next_look_) return;
        with_gil([] {
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        });
        next_look_ = std::chrono::steady_clock::now() + between_looks;
    }

    /// If `action` throws, the GIL stays held.
    void with_gil(auto&& action) {
        PyEval_RestoreThread(std::exchange(state_, nullptr));
        action();
        state_ = PyEval_SaveThread();
    }

private:
    using Instant = std::chrono::steady_clock::time_point;

    PyThreadState* state_;
    Instant next_look_{};
};

} // namespace carom::python
