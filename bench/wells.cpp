// A fluid of square wells in carom and in DynamO.
#include "choice.hpp"
#include "make/gas.hpp"
#include "measure.hpp"
#include "peer_command.hpp"
#include "support/temporary_folder.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <numbers>

namespace carom::bench {
namespace {

constexpr Well well{.range = 1.5, .depth = 1};
constexpr double temperature = 2;
constexpr std::uint64_t events_in_a_turn = 250'000;
/// For each sphere, with a thermostat. The turns have none.
constexpr std::uint64_t events_to_settle = 60;

/// What shows that both play the same fluid.
struct Fluid {
    double event_rate = 0; ///< For each sphere, in a unit of simulated time.
    double energy = 0;     ///< In wells, for each sphere.
};

class Ours {
public:
    Ours(std::size_t count, double density) {
        auto scene = make::make_gas<3>(
            {.balls = count, .packing = density * std::numbers::pi / 6, .periodic = true});
        for (BallDef3& ball : scene.balls) ball.velocity = ball.velocity * std::sqrt(temperature);
        scene.world.well = well;
        scene.world.thermostat = {.temperature = temperature, .rate = 2};
        world_ = world_of(scene.world, scene.balls);
        advance(events_to_settle * count);
        world_.set_thermostat(std::nullopt);
    }

    /// Returns the events for each CPU second.
    double take_turn() {
        const double start = cpu_seconds();
        const double events = advance(events_in_a_turn);
        return events / (cpu_seconds() - start);
    }

    Fluid fluid() {
        const double start = world_.time();
        const double events = advance(events_in_a_turn);
        const auto count = static_cast<double>(world_.ball_count());
        return {events / count / (world_.time() - start), world_.well_energy() / count};
    }

private:
    /// Returns how many events there were, which is at least `wanted`.
    double advance(std::uint64_t wanted) {
        constexpr double slice = 0.1;
        const auto events = [&] {
            return world_.collision_counts().ball + world_.collision_counts().well;
        };
        const std::uint64_t before = events();
        while (events() - before < wanted) world_.advance(slice);
        return static_cast<double>(events() - before);
    }

    World3 world_;
};

/// Its count of events is that of hits, and of pairs that enter a well, leave it or bounce at its
/// edge. Crossings of cells are not in it.
class Dynamo {
public:
    /// It starts from a face-centred lattice with `cells` along each side.
    Dynamo(const std::filesystem::path& build, std::size_t cells, double density)
        : dynamod_(build / "dynamod"), dynarun_(build / "dynarun"),
          count_(4 * cells * cells * cells) {
        const std::string kt = fmt::to_string(temperature);
        run_peer({dynamod_, "--pack-mode=1", "--NCells", fmt::to_string(cells), "--density",
                  fmt::to_string(density), "--f1", fmt::to_string(well.range), "--rescale-T", kt,
                  "--thermostat", kt, "--random-seed=1", "-o", state_});
        run(events_to_settle * count_);
        run_peer({dynamod_, state_, "--thermostat=0", "--zero-momentum", "--rescale-T", kt, "-o",
                  state_});
    }

    /// A run of one event tells the cost of loading and saving, which is taken off.
    double take_turn() {
        const double of_files = run(1);
        return events_in_a_turn / (run(events_in_a_turn) - of_files);
    }

    Fluid fluid() {
        run(events_in_a_turn, true);
        const std::string output = folder_.read("output.xml");
        const auto number = [&](const std::string& tag, const std::string& attribute) {
            const std::string start = " " + attribute + "=\"";
            const std::size_t place = output.find(start, output.find("<" + tag + " "));
            if (place == std::string::npos) throw std::runtime_error("DynamO wrote no " + tag);
            return std::stod(output.substr(place + start.size()));
        };
        const auto count = static_cast<double>(count_);
        return {number("Duration", "TwoParticleEvents") / count / number("Duration", "Time"),
                number("UConfigurational", "Current") / count};
    }

private:
    /// Returns the CPU seconds. It is at its fastest when it measures nothing.
    double run(std::uint64_t events, bool measures = false) {
        std::vector<std::string> command{
            dynarun_, state_, "--events",        fmt::to_string(events),
            "-o",     state_, "--out-data-file", folder_.path("output.xml")};
        if (!measures) command.emplace_back("--equilibrate");
        return run_peer(command).cpu_seconds;
    }

    std::string dynamod_, dynarun_;
    std::size_t count_;
    test::TemporaryFolder folder_;
    std::string state_ = folder_.path("state.xml");
};

void compare(const std::filesystem::path& build, std::size_t cells, double density) {
    const std::size_t count = 4 * cells * cells * cells;
    Ours ours(count, density);
    Dynamo peer(build, cells, density);
    std::vector<double> our_rates;
    std::vector<double> peer_rates;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        our_rates.push_back(ours.take_turn());
        peer_rates.push_back(peer.take_turn());
    }
    const Fluid our_fluid = ours.fluid();
    const Fluid peer_fluid = peer.fluid();
    fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.1f} | 5 | {:.1f}, {:.1f} | {:.2f}, {:.2f} |\n",
               with_commas(count), density, median(our_rates) / 1e3, median(peer_rates) / 1e3,
               median(our_rates) / median(peer_rates), our_fluid.event_rate, peer_fluid.event_rate,
               our_fluid.energy, peer_fluid.energy);
    std::fflush(stdout);
}

int run(int argc, char** argv) {
    if (argc < 2) throw std::runtime_error("name the folder that holds dynamod and dynarun");
    Choice choice(argc - 1, argv + 1);
    print_head({"Spheres", "Density", "carom", "DynamO", "Ratio", "Target",
                "Events for a sphere in a unit of time", "Energy"});
    for (const std::size_t cells : {10, 20}) {
        for (const double density : {0.3, 0.5}) {
            if (choice.wants(fmt::format("{} spheres at {}", 4 * cells * cells * cells, density)))
                compare(argv[1], cells, density);
        }
    }
    return choice.exit_code();
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    try {
        return carom::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\nusage: bench-wells DYNAMO_BUILD_FOLDER [ROW...]\n", error.what());
        return 1;
    }
}
