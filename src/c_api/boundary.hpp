// Where exceptions become status codes, and where pointers from C are checked.
#pragma once

#include <carom/carom.h>

#include <span>
#include <string_view>

namespace carom::c_api {

/// Throws `Error` with the two joined.
[[noreturn]] void reject(std::string_view name, std::string_view complaint);

/// Keeps the message of the exception that is being handled for `carom_last_error`.
carom_status status_of_exception(const char* function) noexcept;

template <class Body> carom_status guarded(const char* function, const Body& body) noexcept {
    try {
        body();
        return CAROM_OK;
    } catch (...) {
        return status_of_exception(function);
    }
}

template <class T> T& pointee(std::string_view name, T* pointer) {
    if (pointer == nullptr) reject(name, " must not be null");
    return *pointer;
}

template <class T> std::span<const T> array(std::string_view name, const T* data, size_t count) {
    if (count == 0) return {};
    if (count > PTRDIFF_MAX / sizeof(T)) reject(name, " can't be as long as its count says");
    return {&pointee(name, data), count};
}

/// What `reserved` holds in every struct that carom fills. Its last word is a stamp.
void fill_reserved(std::span<std::uint64_t> words);
/// Refuses a struct that did not start as a default, or that uses fields of a later version.
void check_reserved(std::span<const std::uint64_t> words);

} // namespace carom::c_api
