#include "text/output_file.hpp"

#include "text/errors.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <fstream>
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

/// FNV-1a of the last few thousand of the first `bytes` bytes. None if the file is shorter.
std::optional<std::uint64_t> digest_of(const fs::path& path, std::uint64_t bytes) {
    std::string tail(std::min<std::uint64_t>(bytes, 4096), '\0');
    std::ifstream in(path, std::ios::binary);
    in.seekg(static_cast<std::streamoff>(bytes - tail.size()));
    if (!in.read(tail.data(), static_cast<std::streamsize>(tail.size()))) return std::nullopt;
    std::uint64_t digest = 0xcbf29ce484222325;
    for (const char byte : tail)
        digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return digest;
}

/// Renaming would get round the protection of a read-only file.
mode_t mode_to_replace(const Destination& destination) {
    if (!destination.permissions) return 0666;
    if (access(destination.path.c_str(), W_OK) != 0) fail(destination.name, errno);
    return static_cast<mode_t>(*destination.permissions);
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

OutputFile::OutputFile(Destination destination, const std::optional<OutputMark>& from)
    : destination_(std::move(destination)), buffer_(buffer_bytes), stream_(this) {
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    stream_.exceptions(std::ios::badbit);
    switch (destination_.kind) {
    case Destination::Kind::file:
        from ? open_part(*from) : open_beside();
        if (!is_kept_) replace_unfinished(nullptr, temporary_.c_str());
        // Undoes the umask. A file system without permissions refuses, which does no harm.
        if (const auto& permissions = destination_.permissions)
            fchmod(descriptor_, static_cast<mode_t>(*permissions));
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
    if (temporary_.empty() || is_kept_) return;
    unlink(temporary_.c_str());
    replace_unfinished(temporary_.c_str(), nullptr);
}

void OutputFile::open_beside() {
    const mode_t mode = mode_to_replace(destination_);
    for (int attempt = 0; descriptor_ < 0; ++attempt) {
        const std::string name = fmt::format(".carom-{}-{}.tmp", getpid(), attempt);
        temporary_ = destination_.path.parent_path() / name;
        descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor_ < 0 && errno != EEXIST) fail(destination_.name, errno);
    }
}

void OutputFile::open_part(const OutputMark& from) {
    const std::string& name = destination_.name;
    temporary_ = destination_.path.string().append(part_suffix);
    const bool has_part = from.bytes == 0 || digest_of(temporary_, from.bytes) == from.digest;
    if (!has_part && digest_of(destination_.path, from.bytes) != from.digest) {
        throw OutputError(fmt::format("cannot go on with {0}: neither it nor {0}.carom-part has "
                                      "what the run wrote before its checkpoint",
                                      printable(name)));
    }
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC,
                       mode_to_replace(destination_));
    if (descriptor_ < 0) fail(name, errno);
    // Some file systems have no locks, and say so with another error.
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor_);
        throw OutputError(
            fmt::format("cannot write {}: another run is writing it", printable(name)));
    }
    std::error_code error;
    if (!has_part)
        fs::copy_file(destination_.path, temporary_, fs::copy_options::overwrite_existing, error);
    if (!error) fs::resize_file(temporary_, from.bytes, error);
    if (error) {
        close(descriptor_);
        fail(name, error.value());
    }
    is_kept_ = from.bytes > 0;
}

OutputMark OutputFile::mark() {
    write_buffer();
    FileStatus file{};
    if ((fsync(descriptor_) != 0 && errno != EINVAL) || fstat(descriptor_, &file) != 0)
        fail(destination_.name, errno);
    replace_unfinished(temporary_.c_str(), nullptr);
    is_kept_ = true;
    const auto bytes = static_cast<std::uint64_t>(file.st_size);
    return {bytes, digest_of(temporary_, bytes).value_or(0)};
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
