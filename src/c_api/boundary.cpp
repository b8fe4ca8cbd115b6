#include "c_api/boundary.hpp"

#include <carom/world.hpp>

#include <algorithm>
#include <array>
#include <new>
#include <string>

namespace carom::c_api {
namespace {

constexpr std::uint64_t reserved_stamp = 0x6361726f6d; // "carom"

// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 512> last_error{};

carom_status failure(carom_status status, const char* function, const char* message) {
    std::size_t length = 0;
    for (const std::string_view part : {function, ": ", message})
        length += part.copy(&last_error[length], last_error.size() - 1 - length);
    last_error[length] = '\0';
    return status;
}

} // namespace

void reject(std::string_view name, std::string_view complaint) {
    throw Error(std::string(name).append(complaint));
}

carom_status status_of_exception(const char* function) noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return failure(CAROM_BAD_ARGUMENT, function, error.what());
    } catch (const std::bad_alloc&) {
        return failure(CAROM_OUT_OF_MEMORY, function, "out of memory");
    } catch (const std::exception& error) {
        return failure(CAROM_INTERNAL_ERROR, function, error.what());
    } catch (...) {
        return failure(CAROM_INTERNAL_ERROR, function, "an unknown exception");
    }
}

void fill_reserved(std::span<std::uint64_t> words) {
    std::fill(words.begin(), words.end(), 0);
    words.back() = reserved_stamp;
}

void check_reserved(std::span<const std::uint64_t> words) {
    if (words.back() != reserved_stamp) {
        reject("reserved", " is not filled in: start from the result of carom_..._default()");
    }
    if (std::any_of(words.begin(), words.end() - 1, [](std::uint64_t word) { return word != 0; })) {
        reject("reserved", " is in use: the program needs a newer carom than " CAROM_VERSION);
    }
}

} // namespace carom::c_api

const char* carom_last_error() { return carom::c_api::last_error.data(); }
const char* carom_version() { return CAROM_VERSION; }
uint32_t carom_physics_revision() { return carom::physics_revision; }
