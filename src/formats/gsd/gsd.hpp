// GSD files with HOOMD's schema. Their makers ship the library as a Python package, so gsd_dump.py
// runs it in a process of its own, and turns frames into those of a LAMMPS dump, and back.
#pragma once

#include "formats/reading/draft.hpp"
#include "scene/scene_view.hpp"

#include <memory>
#include <ostream>

namespace carom::formats {

class HelperProgram;

/// `head` is the start of a file.
inline bool is_gsd(std::string_view head) {
    return head.starts_with("\xdf\x65\xdf\x65\xdf\x65\xdf\x65");
}

/// Names an interpreter to try before those of the system. Call it before any thread uses GSD.
void prefer_python(std::string program);

/// Throws `OutputError` if no Python has the package.
void require_gsd();

Draft read_gsd(const Reading& reading);

/// Any failure throws `OutputError`.
class GsdWriter {
public:
    explicit GsdWriter(int dimensions);
    GsdWriter(const GsdWriter&) = delete;
    GsdWriter& operator=(const GsdWriter&) = delete;
    ~GsdWriter();

    /// It takes the frames of a dump.
    [[nodiscard]] std::ostream& frames() { return frames_; }
    /// Writes the whole file.
    void finish(std::ostream& out);

private:
    std::unique_ptr<HelperProgram> python_;
    std::ostream frames_;
};

} // namespace carom::formats
