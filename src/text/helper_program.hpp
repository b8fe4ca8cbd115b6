// Another program that turns bytes into bytes, such as ffmpeg. No shell takes part.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <iosfwd>
#include <memory>
#include <streambuf>
#include <string>
#include <vector>

namespace carom::formats {

/// What is written to it goes down a pipe to the program. The program writes into a nameless file,
/// so an interruption leaves nothing behind, and after `finish` that file is what is read from it.
/// Any failure throws `OutputError`.
class HelperProgram final : public std::streambuf {
public:
    /// `name` is for messages, and `advice` is the message if the program is not on the PATH.
    HelperProgram(std::string name, std::vector<std::string> command, std::string_view advice = {});
    HelperProgram(const HelperProgram&) = delete;
    HelperProgram& operator=(const HelperProgram&) = delete;
    ~HelperProgram() override;

    /// Ends its input, and waits for it to succeed.
    void finish();
    void copy_output(std::ostream& out);

private:
    struct CloseFile {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    using File = std::unique_ptr<std::FILE, CloseFile>;

    std::streamsize xsputn(const char* bytes, std::streamsize count) override;
    int_type overflow(int_type byte) override;
    int_type underflow() override;
    [[nodiscard]] File nameless_file() const;
    [[noreturn]] void fail(std::string_view action, int error_number) const;

    std::string name_;
    File output_, complaints_, input_;
    std::vector<char> block_;
    pid_t process_ = 0;
};

} // namespace carom::formats
