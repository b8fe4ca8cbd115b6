#include "formats/output_file.hpp"

#include "formats/errors.hpp"
#include "formats/text.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <utility>

namespace carom::formats {
namespace {

namespace fs = std::filesystem;
using FileStatus = struct stat;

constexpr std::size_t buffer_bytes = 1U << 16U;

/// The names of the temporary files, in a form that a signal handler may read.
std::array<std::atomic<const char*>, 16> unfinished;

void replace_unfinished(const char* old_name, const char* new_name) {
    for (std::atomic<const char*>& slot : unfinished) {
        const char* expected = old_name;
        if (slot.compare_exchange_strong(expected, new_name)) return;
    }
}

[[noreturn]] void fail(const std::string& name, int error_number) {
    throw OutputError(fmt::format("cannot write {}: {}",
                                  name == "-" ? "standard output" : printable(name),
                                  std::generic_category().message(error_number)));
}

bool is_open_as(const FileStatus& file, int descriptor) {
    FileStatus open{};
    return fstat(descriptor, &open) == 0 && open.st_dev == file.st_dev &&
           open.st_ino == file.st_ino;
}

bool is_null_device(const FileStatus& file) {
    FileStatus null{};
    return S_ISCHR(file.st_mode) && stat("/dev/null", &null) == 0 && null.st_rdev == file.st_rdev;
}

/// Also follows a link to a file that does not exist yet.
fs::path follow_links(const std::string& name) {
    constexpr int longest_chain = 40;
    std::error_code error;
    fs::path path = name;
    for (int link = 0; link < longest_chain && fs::is_symlink(path, error); ++link) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    if (!path.has_filename()) fail(name, name.empty() ? ENOENT : EISDIR);
    const fs::path folder = fs::canonical(path.has_parent_path() ? path.parent_path() : ".", error);
    if (error) fail(name, error.value());
    return folder / path.filename();
}

} // namespace

Destination::Destination(std::string given_name) : name(std::move(given_name)) {
    FileStatus file{};
    const bool exists = name != "-" && stat(name.c_str(), &file) == 0;
    if (name != "-" && !exists && errno != ENOENT) fail(name, errno);
    if (exists && S_ISDIR(file.st_mode)) fail(name, EISDIR);

    if (exists && is_null_device(file)) {
        kind = Kind::device;
        path = "/dev/null";
    } else if (name == "-" || (exists && is_open_as(file, STDOUT_FILENO))) {
        kind = Kind::standard_output;
    } else if (exists && is_open_as(file, STDERR_FILENO)) {
        kind = Kind::standard_error;
    } else {
        path = follow_links(name);
        if (!exists) return;
        // A file that is open but has no name, as /dev/fd/3 may be, cannot be replaced.
        if (!S_ISREG(file.st_mode) || file.st_nlink == 0) kind = Kind::device;
        permissions = static_cast<fs::perms>(file.st_mode) & fs::perms::all;
    }
}

bool Destination::clashes_with(const Destination& other) const {
    return kind == other.kind && path == other.path && path != "/dev/null";
}

OutputFile::OutputFile(Destination destination)
    : destination_(std::move(destination)), buffer_(buffer_bytes), stream_(this) {
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    stream_.exceptions(std::ios::badbit);
    switch (destination_.kind) {
    case Destination::Kind::file:
        open_beside();
        break;
    case Destination::Kind::standard_output:
        descriptor_ = dup(STDOUT_FILENO);
        break;
    case Destination::Kind::standard_error:
        descriptor_ = dup(STDERR_FILENO);
        break;
    case Destination::Kind::device:
        descriptor_ = open(destination_.name.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC | O_NOCTTY);
        break;
    }
    if (descriptor_ < 0) fail(destination_.name, errno);
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (temporary_.empty()) return;
    unlink(temporary_.c_str());
    replace_unfinished(temporary_.c_str(), nullptr);
}

void OutputFile::open_beside() {
    const std::optional<fs::perms>& permissions = destination_.permissions;
    // Renaming would get round the protection of a read-only file.
    if (permissions && access(destination_.path.c_str(), W_OK) != 0) fail(destination_.name, errno);
    const mode_t mode = permissions ? static_cast<mode_t>(*permissions) : 0666;
    for (int attempt = 0; descriptor_ < 0; ++attempt) {
        const std::string name = fmt::format(".carom-{}-{}.tmp", getpid(), attempt);
        temporary_ = destination_.path.parent_path() / name;
        descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor_ < 0 && errno != EEXIST) fail(destination_.name, errno);
    }
    replace_unfinished(nullptr, temporary_.c_str());
    // Undoes the umask. A file system without permissions refuses, which does no harm.
    if (permissions) fchmod(descriptor_, mode);
}

void OutputFile::write_buffer() {
    for (const char* next = pbase(); next < pptr();) {
        const ssize_t written = write(descriptor_, next, static_cast<std::size_t>(pptr() - next));
        if (written < 0 && errno != EINTR) fail(destination_.name, errno);
        if (written > 0) next += written;
    }
    setp(pbase(), epptr());
}

OutputFile::int_type OutputFile::overflow(int_type byte) {
    write_buffer();
    if (byte == traits_type::eof()) return traits_type::not_eof(byte);
    return sputc(traits_type::to_char_type(byte));
}

void OutputFile::finish() {
    if (descriptor_ < 0) return;
    write_buffer();
    const bool on_disk = temporary_.empty() || fsync(descriptor_) == 0 || errno == EINVAL;
    if (!on_disk || close(std::exchange(descriptor_, -1)) != 0) fail(destination_.name, errno);
}

void OutputFile::commit() {
    finish();
    if (temporary_.empty()) return;
    if (rename(temporary_.c_str(), destination_.path.c_str()) != 0) fail(destination_.name, errno);
    replace_unfinished(temporary_.c_str(), nullptr);
    temporary_.clear();
}

void discard_unfinished_outputs() noexcept {
    for (const std::atomic<const char*>& slot : unfinished) {
        if (const char* name = slot.load()) unlink(name);
    }
}

} // namespace carom::formats
