// Runs the real program, as a user does.
#pragma once

#include "support/temporary_folder.hpp"

#include <gtest/gtest.h>

#include <sys/resource.h>
#include <sys/types.h>

#include <map>
#include <vector>

namespace carom::test {

struct Outcome {
    int status = 0; ///< The exit status, or minus the signal that ended the program.
    std::string out;
    std::string err;
    long peak_kilobytes = 0;

    /// The numbers of the JSON summary on standard output, with booleans as 0 and 1, and no null.
    [[nodiscard]] std::map<std::string, double> summary() const;
};

struct Surroundings {
    std::string input{};
    rlim_t file_size_limit = RLIM_INFINITY; ///< Acts as a disk that fills up.
    std::string error_device{};             ///< Takes standard error, if given.
};

/// The program, started in `folder`. `arguments` are split at spaces.
class Program {
public:
    Program(const TemporaryFolder& folder, const std::string& arguments,
            const Surroundings& surroundings = {});
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    void send(int signal) const;
    Outcome wait();

private:
    TemporaryFolder streams_;
    pid_t process_ = 0;
};

/// Whether the program exited with `status`, printed nothing, and complained of `cause`.
testing::AssertionResult failed(const Outcome& outcome, int status, const std::string& cause);

using Table = std::vector<std::vector<std::string>>;
Table parse_csv(const std::string& text);

class InFolder : public testing::Test {
protected:
    Outcome carom(const std::string& arguments, const Surroundings& surroundings = {}) {
        return Program(folder, arguments, surroundings).wait();
    }

    TemporaryFolder folder;
};

} // namespace carom::test
