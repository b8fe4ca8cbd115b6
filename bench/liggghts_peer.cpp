#include "formats/load_scene.hpp"
#include "formats/save_scene.hpp"
#include "hopper.hpp"
#include "peer_command.hpp"
#include "support/temporary_folder.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace carom::bench::hopper {
namespace {

constexpr double poisson_ratio = 0.3;

/// The walls have a type of their own for their rolling friction. Between grains LIGGGHTS takes
/// half the radius for its lever, and carom all of it.
constexpr std::string_view script = R"(atom_style granular
atom_modify map array sort 1000 0
boundary f f f
newton off
communicate single vel yes
units si
read_data {folder}grains.data
neighbor 0.0007 bin
neigh_modify delay 0
fix young all property/global youngsModulus peratomtype {modulus} {modulus}
fix poisson all property/global poissonsRatio peratomtype {poisson} {poisson}
fix bounce all property/global coefficientRestitution peratomtypepair 2 {e} {e} {e} {e}
fix grip all property/global coefficientFriction peratomtypepair 2 {mu} {mu} {mu} {mu}
fix roll all property/global coefficientRollingFriction peratomtypepair 2 {pair_roll} {roll} {roll} {roll}
pair_style gran {model} torsionTorque on
pair_coeff * *
fix weight all gravity {gravity} vector 0 0 -1
fix cone all mesh/surface file {folder}cone.stl type 2
fix floor all wall/gran {model} mesh n_meshes 1 meshes cone torsionTorque on
fix tube all wall/gran {model} primitive type 2 zcylinder {tube} 0 0 torsionTorque on
fix move all nve/sphere
fix check all check/timestep/gran 1000 0.2 0.2
timestep {step}
thermo_modify lost ignore
dump film all custom {interval} {folder}film.dump id x y z radius
dump_modify film format "%d %.12g %.12g %.12g %.12g"
run {steps}
)";

/// LIGGGHTS has no cone, so it gets triangles.
std::string cone_as_stl() {
    constexpr int sides = 48;
    const auto corner = [](int side, bool is_low) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        const double radius = is_low ? hole_radius : tube_radius;
        return fmt::format("vertex {} {} {}\n", radius * std::cos(angle), radius * std::sin(angle),
                           is_low ? 0 : cone_height);
    };
    std::string text = "solid cone\n";
    for (int side = 0; side < sides; ++side) {
        for (const std::string& edge : {corner(side, false) + corner(side + 1, false),
                                        corner(side + 1, false) + corner(side + 1, true)}) {
            text += fmt::format("facet normal 0 0 0\nouter loop\n{}{}endloop\nendfacet\n",
                                corner(side, true), edge);
        }
    }
    return text + "endsolid cone\n";
}

std::string as_data_file(const Grains& grains) {
    constexpr double half_width = 1.01 * tube_radius;
    formats::Scene<3> scene;
    scene.world.box = {.min = {-half_width, -half_width, -drop},
                       .max = {half_width, half_width, height}};
    scene.balls = grains;
    std::ostringstream out;
    formats::save_scene(out, formats::Format::data, scene);
    std::string text = out.str();
    text[text.find("1 atom types")] = '2';
    return text;
}

} // namespace

double Stiffness::time_step() const {
    const double shear_modulus = modulus / (2 * (1 + poisson_ratio));
    const double rayleigh_time = std::numbers::pi * least_radius *
                                 std::sqrt(density / shear_modulus) /
                                 (0.1631 * poisson_ratio + 0.8766);
    return 0.1999 * rayleigh_time;
}

Flow in_liggghts(const std::string& program, const Grains& start, Stiffness stiffness,
                 double seconds, int frames) {
    const test::TemporaryFolder folder;
    const auto interval = std::lround(std::ceil(seconds / frames / stiffness.time_step()));
    folder.write("grains.data", as_data_file(start));
    folder.write("cone.stl", cone_as_stl());
    using fmt::arg;
    folder.write("script",
                 fmt::format(fmt::runtime(script), arg("folder", folder.path()),
                             arg("model", "model hertz tangential history rolling_friction cdt"),
                             arg("modulus", stiffness.modulus), arg("poisson", poisson_ratio),
                             arg("e", restitution), arg("mu", friction),
                             arg("roll", rolling_resistance),
                             arg("pair_roll", 2 * rolling_resistance), arg("gravity", gravity),
                             arg("tube", tube_radius), arg("interval", interval),
                             arg("step", seconds / static_cast<double>(frames * interval)),
                             arg("steps", frames * interval)));
    const PeerRun run = run_peer({program, "-log", "none", "-in", folder.path("script")});
    if (run.output.find("WARNING: time-step") != std::string::npos)
        throw std::runtime_error("LIGGGHTS finds its time step too long");

    Flow flow{.cpu_seconds = run.cpu_seconds, .frames = {}};
    for (int frame = 1; frame <= frames; ++frame) {
        formats::AnyScene scene = formats::load_scene(folder.path("film.dump"), {.frame = frame});
        flow.frames.push_back(std::move(std::get<formats::Scene<3>>(scene).balls));
    }
    return flow;
}

} // namespace carom::bench::hopper
