// carom._core: the calls that the classes of the Python package are written on.
#include "formats/gsd/gsd.hpp"
#include "session.hpp"
#include "text/errors.hpp"

namespace carom::python {
namespace {

/// Lives as long as the interpreter.
PyObject* error_class = nullptr;

void raise(PyObject* type, std::string_view message) {
    PyErr_SetObject(type, text_of(message).ptr());
}

void translate(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const formats::InputError& error) {
        std::string lines;
        for (const std::string& problem : error.problems()) lines += problem + '\n';
        lines += error.advice();
        if (lines.back() == '\n') lines.pop_back();
        raise(error_class, lines);
    } catch (const formats::OutputError& error) {
        raise(PyExc_OSError, error.what());
    } catch (const Error& error) {
        const py::object raised = py::handle(error_class)(text_of(error.what()));
        if (!error.field().empty()) raised.attr("field") = text_of(error.field());
        PyErr_SetObject(error_class, raised.ptr());
    }
}

void bind(py::module_& module) {
    error_class = PyErr_NewExceptionWithDoc(
        "carom.Error",
        "A bad argument or a bad scene. The call that raises it has changed nothing.\n\n"
        "`field` is the keyword whose value a world has refused, or None.",
        PyExc_ValueError, nullptr);
    module.attr("Error") = py::handle(error_class);
    module.attr("Error").attr("field") = py::none();
    module.attr("version") = CAROM_VERSION;
    module.attr("physics_revision") = physics_revision;
    py::register_local_exception_translator(&translate);
    if (const py::object python = py::module_::import("sys").attr("executable"); !python.is_none())
        formats::prefer_python(py::bytes(py::module_::import("os").attr("fsencode")(python)));

    SessionClass session(module, "Session", py::module_local());
    bind_scenes(module, session);
    bind_balls(session);
    bind_edits(session);
    bind_readings(session);
    bind_advance(session);
    bind_run(session);
    bind_shots(session);
    bind_picture(session);
}

} // namespace
} // namespace carom::python

PYBIND11_MODULE(_core, module) { carom::python::bind(module); }
