// Files that are replaced whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace carom::formats {

/// Where a path leads. Finding out opens nothing.
struct Destination {
    enum class Kind : std::uint8_t {
        file, ///< Written beside itself and renamed.
        standard_output,
        standard_error,
        device, ///< Or a pipe: it cannot be replaced, so it is written directly.
    };

    /// `-` is standard output. Throws `OutputError`.
    explicit Destination(std::string given_name);

    /// Whether writing to both would lose or garble one of them.
    [[nodiscard]] bool clashes_with(const Destination& other) const;

    std::string name;
    Kind kind = Kind::file;
    std::filesystem::path path; ///< With links followed, so that a link stays a link.
    std::optional<std::filesystem::perms> permissions; ///< Of the file that is there now.
};

inline constexpr std::string_view part_suffix = ".carom-part";

/// How much of a file has been written, and a digest of the last bytes, to know it again by.
struct OutputMark {
    std::uint64_t bytes = 0;
    std::uint64_t digest = 0;

    void persist(auto& io) { io(bytes, digest); }
};

/// Any failure throws `OutputError`. Until `commit`, a file at the destination stays as it was,
/// and destruction leaves nothing behind.
class OutputFile : private std::streambuf {
public:
    /// With `from`, it is for a run that may be killed and resumed. It is then written as
    /// NAME.carom-part, so that leftovers do not pile up, and goes on from that mark of an earlier
    /// run, whether or not that run committed it.
    explicit OutputFile(Destination destination, const std::optional<OutputMark>& from = {});
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile() override;

    [[nodiscard]] std::ostream& stream() { return stream_; }

    /// Gets what has been written onto the disk, where it stays even if it is never committed.
    OutputMark mark();

    /// Gets every byte onto the disk. Finish all of a run's files before committing any, so
    /// that a full disk replaces none.
    void finish();
    /// Finishes the file and gives it its name.
    void commit();

private:
    int_type overflow(int_type byte) override;
    void open_beside();
    void open_part(const OutputMark& from);
    void write_buffer();

    Destination destination_;
    std::string temporary_; ///< Empty if there is none.
    bool is_kept_ = false;
    int descriptor_ = -1;
    std::vector<char> buffer_;
    std::ostream stream_;
};

/// Removes the temporary files of all open outputs. For a signal handler that ends the process.
void discard_unfinished_outputs() noexcept;

} // namespace carom::formats
