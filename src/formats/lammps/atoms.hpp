// What a dump and a data file both hold, and how that becomes a scene.
#pragma once

#include "formats/reading/draft.hpp"

#include <deque>

namespace carom::formats {

/// LAMMPS gives discs a box that reaches this far from z = 0 on either side.
inline constexpr double half_depth_of_plane = 0.5;

/// The letters of LAMMPS's command `boundary`. Its `m` counts as fixed.
enum class Boundary : char { periodic = 'p', fixed = 'f', shrunk = 's' };

struct AtomBox {
    Vec3 min{-half_depth_of_plane, -half_depth_of_plane, -half_depth_of_plane};
    Vec3 max{half_depth_of_plane, half_depth_of_plane, half_depth_of_plane};
    /// For each axis, the lower side and the upper. Nothing if the file does not say.
    std::optional<std::array<std::array<Boundary, 2>, 3>> sides{};
    Line line = no_line;

    /// From three words such as `pp` or `f`. Gives up if they are others.
    void read_sides(std::span<const std::string_view> words, Line at, const Problems& problems);
};

struct Atom {
    double id = 0;
    Vec3 position{};
    Vec3 velocity{};
    Vec3 angular_velocity{};
    Quaternion orientation{};
    double radius = 0;
    double mass = 1;
    double inertia = BallDef3{}.inertia;
    std::uint32_t type = 0; ///< Its place in `Atoms::types`.
    Line line = no_line;
};

struct Atoms {
    AtomBox box{};
    double time = 0;
    std::optional<int> dimensions{}; ///< If the file says.
    std::deque<Atom> list{};
    std::vector<std::string> types{}; ///< They become the balls' names.
};

/// A density is that of a sphere, in 2D too.
double sphere_volume(double radius);

/// Gives up unless all of these are zero. They are what leans a triclinic box.
void refuse_tilt(std::span<const double> tilts, Line line, const Problems& problems);

/// Keeps the order of equal ids, and warns of them.
void sort_by_id(Atoms& atoms, Problems& problems);

Draft draft_of(Atoms atoms, const Reading& reading);

} // namespace carom::formats
