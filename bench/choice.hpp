// The rows of a benchmark that its command line asks for.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <string>
#include <vector>

namespace carom::bench {

/// A row is wanted if its name holds one of the arguments, in any case, or if there are none.
class Choice {
public:
    Choice(int argc, char** argv) : words_(argv + 1, argv + argc) {}

    bool wants(const std::string& name) {
        const auto is_in_name = [&](const std::string& word) {
            const auto lower = [](unsigned char letter) { return std::tolower(letter); };
            return !std::ranges::search(name, word, {}, lower, lower).empty();
        };
        const bool wanted = words_.empty() || std::ranges::any_of(words_, is_in_name);
        found_ = found_ || wanted;
        names_ += "  " + name + "\n";
        return wanted;
    }

    /// What `main` returns. If no row was wanted, it says which there are.
    [[nodiscard]] int exit_code() const {
        if (found_) return 0;
        std::fprintf(stderr, "No row has that in its name. The rows are:\n%s", names_.c_str());
        return 2;
    }

private:
    std::vector<std::string> words_;
    std::string names_;
    bool found_ = false;
};

} // namespace carom::bench
