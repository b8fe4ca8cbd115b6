// Python's numbers, sequences and bytes as the library's types, and back.
//
// Arrays cross as plain bytes, and NumPy is met only in Python. So one build serves NumPy 1 and 2,
// and no array can point into a world.
#pragma once

#include <carom/events.hpp>

#include <pybind11/pybind11.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace carom::python {

namespace py = pybind11;

/// Throws `Error`: "`name` must be `wanted`, not `value`".
[[noreturn]] void refuse(std::string_view name, std::string_view wanted, py::handle value);

double number_from(std::string_view name, py::handle value);
std::uint64_t whole_from(std::string_view name, py::handle value,
                         std::uint64_t most = ~std::uint64_t{0});
inline std::uint32_t whole32_from(std::string_view name, py::handle value) {
    return static_cast<std::uint32_t>(whole_from(name, value, ~std::uint32_t{0}));
}
template <int D> Vec<D> vector_from(std::string_view name, py::handle value);
/// From a name, a collection of names, or `None`.
EventType event_types_from(std::string_view name, py::handle value);
std::string_view name_of(EventType type);

/// A handle is one integer: its index, plus 2^32 for each earlier use of that index. So in a world
/// from which nothing was removed, it is the row in the arrays and the id in the files.
std::int64_t handle_of(auto id) {
    if (id.generation == 0) return -1;
    return std::int64_t{id.generation / 2} << 32U | id.index;
}

template <class Id> Id id_from(std::string_view name, py::handle value) {
    const std::uint64_t handle = whole_from(name, value, ~std::uint64_t{0} / 2);
    return {static_cast<std::uint32_t>(handle), static_cast<std::uint32_t>(handle >> 32U) * 2 + 1};
}

/// Bytes that are not UTF-8, as in the name of a file, become escapes.
py::str text_of(std::string_view text);
/// The same object on every call, for a literal.
py::handle interned(std::string_view literal);
/// As Python warnings, at the line that called the package.
void warn_of(const std::vector<std::string>& warnings);

/// New bytes, to be filled before Python sees them.
template <class T> class Rows {
public:
    explicit Rows(std::size_t count) : count_(count) {
        PyObject* made =
            PyBytes_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(count * sizeof(T)));
        if (made == nullptr) throw py::error_already_set();
        bytes_ = py::reinterpret_steal<py::object>(made);
        first_ = reinterpret_cast<T*>(PyBytes_AS_STRING(made));
    }

    T& operator[](std::size_t row) const { return first_[row]; }
    [[nodiscard]] std::span<T> span() const { return {first_, count_}; }
    [[nodiscard]] py::object bytes() const { return bytes_; }

private:
    py::object bytes_;
    T* first_ = nullptr;
    std::size_t count_;
};

template <class Items> py::object rows_of(const Items& items, auto&& row_of) {
    const Rows<decltype(row_of(*items.begin()))> rows(items.size());
    std::size_t row = 0;
    for (const auto& item : items) rows[row++] = row_of(item);
    return rows.bytes();
}

/// A loan of the doubles of an array, in rows of `width`. A single row stands for all.
class Column {
public:
    Column(py::handle array, std::size_t rows, std::size_t width);

    [[nodiscard]] double at(std::size_t row, std::size_t place = 0) const;
    template <int D> [[nodiscard]] Vec<D> vector(std::size_t row) const {
        Vec<D> result;
        for (int axis = 0; axis < D; ++axis) result[axis] = at(row, axis);
        return result;
    }

private:
    py::buffer_info loan_;
    std::size_t stride_ = 0;
};

} // namespace carom::python
