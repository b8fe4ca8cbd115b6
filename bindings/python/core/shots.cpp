// The cue, and batches of shots from one state.
#include "core/thread_pool.hpp"
#include "records.hpp"
#include "session.hpp"
#include "slices.hpp"
#include "validate/validate.hpp"
#include "without_gil.hpp"

#include <carom/pool.hpp>

#include <fmt/format.h>

#include <atomic>
#include <future>

namespace carom::python {
namespace {

template <int D> BallDef<D> struck_in(const BallDef<D>& ball, const CueStrike& strike) {
    if constexpr (D == 2) {
        return struck(ball, strike);
    } else {
        throw Error("a cue needs a 2D world");
    }
}

void strike(Session& self, py::handle ball, py::handle speed, py::handle direction, py::handle tip,
            py::handle elevation, py::handle cue_mass) {
    const BallId id = id_from<BallId>("ball", ball);
    const CueStrike cue{number_from("speed", speed), vector_from<2>("direction", direction),
                        vector_from<2>("tip", tip), number_from("elevation", elevation),
                        number_from("cue_mass", cue_mass)};
    self.edit(
        [&](auto& game) { game.world().set_ball(id, struck_in(game.world().ball(id), cue)); });
}

/// How each shot sets the ball off.
template <int D> struct Launch {
    Vec<D> velocity;
    Vec3 angular_velocity;

    [[nodiscard]] BallDef<D> of(BallDef<D> ball) const {
        ball.velocity = velocity;
        ball.angular_velocity = angular_velocity;
        ball.asleep = false;
        return ball;
    }
};

/// `aims` has the arrays of a cue's strikes, or else `velocity`.
template <int D>
std::vector<Launch<D>> launches_from(const World<D>& world, BallId id, std::size_t count,
                                     const py::dict& aims) {
    const BallDef<D> ball = world.ball(id);
    const detail::WorldRules<D> rules = detail::rules_of(world.definition());
    const auto column = [&](const char* key, std::size_t width) {
        return Column(py::object(aims[key]), count, width);
    };
    std::vector<Launch<D>> launches;
    const auto add_all = [&](auto&& launch_of) {
        try {
            while (launches.size() < count) {
                const Launch<D> launch = launch_of(launches.size());
                detail::validate(launch.of(ball), rules);
                launches.push_back(launch);
            }
        } catch (const Error& error) {
            throw Error(fmt::format("shot {}: {}", launches.size(), error.what()), error.field());
        }
    };
    if (aims.contains("velocity")) {
        const Column velocity = column("velocity", D);
        add_all([&](std::size_t shot) {
            return Launch<D>{velocity.vector<D>(shot), ball.angular_velocity};
        });
        return launches;
    }
    const Column speed = column("speed", 1);
    const Column direction = column("direction", 2);
    const Column tip = column("tip", 2);
    const Column elevation = column("elevation", 1);
    const Column cue_mass = column("cue_mass", 1);
    add_all([&](std::size_t shot) {
        const BallDef<D> hit =
            struck_in(ball, {speed.at(shot), direction.vector<2>(shot), tip.vector<2>(shot),
                             elevation.at(shot), cue_mass.at(shot)});
        return Launch<D>{hit.velocity, hit.angular_velocity};
    });
    return launches;
}

/// Stands for one that a pocket has removed.
template <int D> BallDef<D> gone_ball() {
    BallDef<D> ball{.pocketed = true};
    for (int axis = 0; axis < D; ++axis)
        ball.position[axis] = std::numeric_limits<double>::quiet_NaN();
    return ball;
}

struct ShotRules {
    BallId ball{};
    double duration = 0;
    EventType record = EventType::none;
    unsigned threads = 0;
};

template <int D> class Batch {
public:
    Batch(const Game<D>& game, const ShotRules& rules, std::vector<Launch<D>> launches)
        : start_(game.world()), balls_(start_.balls()), rules_(rules),
          launches_(std::move(launches)), pacer_(game.pacer), times_(size()), at_rest_(size()),
          first_hits_(size()), positions_(size() * balls_.size()),
          pocketed_(size() * balls_.size()), events_(rules.record == EventType::none ? 0 : size()) {
        detail::CompensatedSum steps = detail::Steps<D>::of(start_);
        steps.add(rules.duration);
        end_ = std::max(steps.value(), start_.time());
        detail::validate_number("time", end_);
    }

    /// The shots run on other threads, so that this one can answer Ctrl-C however long one takes.
    void play() {
        WithoutGil without_gil;
        std::future<void> work = std::async(std::launch::async, [this] { play_all(); });
        try {
            while (work.wait_for(WithoutGil::between_looks) != std::future_status::ready)
                without_gil.answer_signals();
        } catch (...) {
            called_off_ = true;
            work.wait();
            throw;
        }
        work.get();
    }

    [[nodiscard]] py::tuple outcomes() const {
        std::size_t count = 0;
        for (const auto& events : events_) count += events.size();
        const Rows<EventRecord<D>> records(count);
        const Rows<std::int64_t> shots(count);
        std::size_t row = 0;
        for (std::size_t shot = 0; shot < events_.size(); ++shot) {
            for (const Event<D>& event : events_[shot]) {
                records[row] = record_of(event);
                shots[row++] = static_cast<std::int64_t>(shot);
            }
        }
        return py::make_tuple(times_.bytes(), at_rest_.bytes(), first_hits_.bytes(),
                              positions_.bytes(), pocketed_.bytes(), records.bytes(), shots.bytes(),
                              balls_.size());
    }

private:
    struct CalledOff {};

    /// What one thread reuses from shot to shot.
    struct alignas(64) Table {
        std::optional<World<D>> world;
        std::vector<Event<D>> events;
    };

    [[nodiscard]] std::size_t size() const { return launches_.size(); }

    void play_all() {
        detail::ThreadPool pool;
        pool.allow(rules_.threads);
        std::vector<Table> tables(pool.size());
        pool.run(size(), [&](std::size_t shot, unsigned thread) {
            if (!called_off_) play_one(shot, tables[thread]);
        });
    }

    void play_one(std::size_t shot, Table& table) {
        table.world = start_;
        World<D>& world = *table.world;
        world.set_ball(rules_.ball, launches_[shot].of(world.ball(rules_.ball)));
        first_hits_[shot] = -1;
        detail::Pacer pacer = pacer_;
        table.events.clear();
        const AdvanceOptions options{.record = rules_.record | EventType::hit, .until_rest = true};
        const AdvanceResult result =
            advance_in_slices(world, pacer, end_, options, table.events, [&] {
                take_events(shot, table.events);
                if (called_off_) throw CalledOff{};
            });
        take_events(shot, table.events);
        times_[shot] = result.time;
        at_rest_[shot] = result.stop == Stop::rest;
        const std::size_t first = shot * balls_.size();
        for (std::size_t row = 0; row < balls_.size(); ++row) {
            const bool is_gone = !world.contains(balls_[row]);
            const BallDef<D> ball = is_gone ? gone_ball<D>() : world.ball(balls_[row]);
            positions_[first + row] = ball.position;
            pocketed_[first + row] = ball.pocketed;
        }
    }

    void take_events(std::size_t shot, std::vector<Event<D>>& events) {
        for (const Event<D>& event : events) {
            if ((static_cast<unsigned>(event.type) & static_cast<unsigned>(rules_.record)) != 0)
                events_[shot].push_back(event);
            if (first_hits_[shot] >= 0 || event.type != EventType::hit) continue;
            if (event.ball == rules_.ball) first_hits_[shot] = handle_of(event.other.ball);
            if (event.other.ball == rules_.ball) first_hits_[shot] = handle_of(event.ball);
        }
        events.clear();
    }

    World<D> start_;
    std::vector<BallId> balls_;
    ShotRules rules_;
    std::vector<Launch<D>> launches_;
    detail::Pacer pacer_;
    double end_ = 0;
    std::atomic<bool> called_off_ = false;

    Rows<double> times_;
    Rows<bool> at_rest_;
    Rows<std::int64_t> first_hits_;
    Rows<Vec<D>> positions_;
    Rows<bool> pocketed_;
    std::vector<std::vector<Event<D>>> events_;
};

py::tuple play_shots(const Session& self, py::handle ball, std::size_t count, const py::dict& aims,
                     py::handle duration, py::handle record, py::handle threads) {
    const ShotRules rules{id_from<BallId>("ball", ball), number_from("duration", duration),
                          event_types_from("record", record), whole32_from("threads", threads)};
    detail::validate_not_negative("duration", rules.duration);
    return self.read([&]<int D>(const Game<D>& game) {
        Batch<D> batch(game, rules, launches_from(game.world(), rules.ball, count, aims));
        batch.play();
        return batch.outcomes();
    });
}

} // namespace

void bind_shots(SessionClass& session) {
    session.def("strike", &strike).def("play_shots", &play_shots);
}

} // namespace carom::python
