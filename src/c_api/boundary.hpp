// Where exceptions become status codes, and where pointers from C are checked.
#pragma once

#include "fields/checks.hpp"

#include <carom/carom.h>

#include <concepts>
#include <span>
#include <string_view>

namespace carom::c_api {

using detail::refuse;

template <class T, class Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

/// The numbers that stand for the values of an enumeration.
struct Choices {
    std::uint32_t most = 0;
    const char* wanted = ""; ///< For a message.
};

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
    if (pointer == nullptr) refuse(name, "must not be null");
    return *pointer;
}

template <class T> std::span<const T> array(std::string_view name, const T* data, size_t count) {
    if (count == 0) return {};
    if (count > PTRDIFF_MAX / sizeof(T)) refuse(name, "can't be as long as its count says");
    return {&pointee(name, data), count};
}

} // namespace carom::c_api
