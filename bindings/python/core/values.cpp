#include "values.hpp"

#include "fields/lists.hpp"
#include "text/text.hpp"

#include <carom/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <unordered_map>

namespace carom::python {
namespace {

constexpr auto& event_names = detail::event_type_names;

EventType event_type_from(std::string_view name, py::handle value) {
    if (PyUnicode_Check(value.ptr())) {
        const auto word = value.cast<std::string_view>();
        if (word == "all") return EventType::all;
        const auto* found = std::find(event_names.begin(), event_names.end(), word);
        if (found != event_names.end())
            return static_cast<EventType>(1U << (found - event_names.begin()));
    }
    refuse(name, fmt::format("\"all\", or some of {}", fmt::join(event_names, ", ")), value);
}

/// Python has failed to convert a value. Anything but its being unfit, such as Ctrl-C, goes on.
void forget_misfit() {
    for (PyObject* misfit :
         {PyExc_TypeError, PyExc_ValueError, PyExc_OverflowError, PyExc_LookupError}) {
        if (PyErr_ExceptionMatches(misfit) != 0) return PyErr_Clear();
    }
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
}

} // namespace

void refuse(std::string_view name, std::string_view wanted, py::handle value) {
    forget_misfit();
    constexpr std::size_t longest = 60;
    throw Error(fmt::format("{} must be {}, not {}", name, wanted,
                            formats::shortened(std::string(py::repr(value)), longest)),
                std::string(name));
}

double number_from(std::string_view name, py::handle value) {
    const double number = PyFloat_AsDouble(value.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) refuse(name, "a number", value);
    return number;
}

std::uint64_t whole_from(std::string_view name, py::handle value, std::uint64_t most) {
    const auto whole = py::reinterpret_steal<py::object>(PyNumber_Index(value.ptr()));
    const std::uint64_t number = whole ? PyLong_AsUnsignedLongLong(whole.ptr()) : 0;
    if (PyErr_Occurred() == nullptr && number <= most) return number;
    const bool too_large = PyErr_Occurred() == nullptr;
    refuse(name,
           too_large ? fmt::format("at most {}", most) : std::string("a whole number, 0 or more"),
           value);
}

template <int D> Vec<D> vector_from(std::string_view name, py::handle value) {
    constexpr std::string_view wanted = D == 2 ? "2 numbers" : "3 numbers";
    if (PySequence_Size(value.ptr()) != D) refuse(name, wanted, value);
    Vec<D> vector;
    for (int axis = 0; axis < D; ++axis) {
        const auto item = py::reinterpret_steal<py::object>(PySequence_GetItem(value.ptr(), axis));
        if (item) vector[axis] = PyFloat_AsDouble(item.ptr());
        if (PyErr_Occurred() != nullptr) refuse(name, wanted, value);
    }
    return vector;
}
template Vec2 vector_from(std::string_view, py::handle);
template Vec3 vector_from(std::string_view, py::handle);

EventType event_types_from(std::string_view name, py::handle value) {
    if (value.is_none()) return EventType::none;
    if (PyUnicode_Check(value.ptr()) || !py::isinstance<py::iterable>(value))
        return event_type_from(name, value);
    EventType types = EventType::none;
    for (const py::handle item : value) types = types | event_type_from(name, item);
    return types;
}

std::string_view name_of(EventType type) {
    return event_names.at(std::countr_zero(static_cast<std::uint32_t>(type)));
}

py::str text_of(std::string_view text) {
    PyObject* made =
        PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace");
    if (made == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::str>(made);
}

py::handle interned(std::string_view literal) {
    static std::unordered_map<const char*, PyObject*> known;
    PyObject*& text = known[literal.data()];
    if (text == nullptr) {
        text = text_of(literal).release().ptr();
        PyUnicode_InternInPlace(&text);
    }
    return text;
}

void warn_of(const std::vector<std::string>& warnings) {
    if (warnings.empty()) return;
    const py::object warn = py::module_::import("carom._messages").attr("warn");
    for (const std::string& warning : warnings) warn(text_of(warning));
}

Column::Column(py::handle array, std::size_t rows, std::size_t width) {
    auto view = std::make_unique<Py_buffer>();
    if (PyObject_GetBuffer(array.ptr(), view.get(), PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) != 0)
        throw py::error_already_set();
    loan_ = py::buffer_info(view.release());
    const auto size = static_cast<std::size_t>(loan_.size);
    if (loan_.itemsize != sizeof(double) || (size != width && size != rows * width))
        throw Error("an array has changed its shape while it was being read");
    stride_ = size == width ? 0 : width;
}

double Column::at(std::size_t row, std::size_t place) const {
    double value = 0; // An array need not be aligned.
    std::memcpy(&value,
                static_cast<const char*>(loan_.ptr) + (row * stride_ + place) * sizeof(double),
                sizeof(double));
    return value;
}

} // namespace carom::python
