#include "c_api/boundary.hpp"

#include <carom/world.hpp>

#include <array>
#include <new>
#include <string>

namespace carom::c_api {
namespace {

// Of a fixed size, so that running out of memory can be reported too.
using Text = std::array<char, 512>;
thread_local Text last_error{};
thread_local Text last_field{};

void keep(Text& text, std::initializer_list<std::string_view> parts) {
    std::size_t length = 0;
    for (const std::string_view part : parts)
        length += part.copy(&text[length], text.size() - 1 - length);
    text[length] = '\0';
}

carom_status failure(carom_status status, const char* function, const char* message,
                     std::string_view field = {}) {
    keep(last_error, {function, ": ", message});
    keep(last_field, {field});
    return status;
}

} // namespace

carom_status status_of_exception(const char* function) noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return failure(CAROM_BAD_ARGUMENT, function, error.what(), error.field());
    } catch (const std::bad_alloc&) {
        return failure(CAROM_OUT_OF_MEMORY, function, "out of memory");
    } catch (const std::exception& error) {
        return failure(CAROM_INTERNAL_ERROR, function, error.what());
    } catch (...) {
        return failure(CAROM_INTERNAL_ERROR, function, "an unknown exception");
    }
}

} // namespace carom::c_api

const char* carom_last_error() { return carom::c_api::last_error.data(); }
const char* carom_last_error_field() { return carom::c_api::last_field.data(); }
const char* carom_version() { return CAROM_VERSION; }
uint32_t carom_physics_revision() { return carom::physics_revision; }
