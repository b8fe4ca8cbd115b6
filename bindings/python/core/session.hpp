// What a Python world holds, and who may touch it while the GIL is released.
#pragma once

#include "core/compensated_sum.hpp"
#include "scene/live_scene.hpp"
#include "values.hpp"
#include "world/pacer.hpp"
#include "world/steps.hpp"

#include <thread>
#include <variant>

namespace carom::python {

template <int D> struct Game : formats::LiveScene<D> {
    explicit Game(formats::PackedScene<D>&& scene) : formats::LiveScene<D>(std::move(scene)) {}

    detail::CompensatedSum& steps() { return detail::Steps<D>::of(this->world()); }

    detail::Pacer pacer;
    /// The world's own events start afresh with each slice.
    std::vector<Event<D>> events;
};

/// Only a thread that holds the GIL may call these.
class Session {
public:
    using AnyGame = std::variant<Game<2>, Game<3>>;

    explicit Session(AnyGame game) : game_(std::move(game)) {}
    explicit Session(formats::AnyPackedScene scene)
        : game_(std::visit([](auto& own) { return AnyGame(Game(std::move(own))); }, scene)) {}

    [[nodiscard]] int dimensions() const { return game_.index() == 0 ? 2 : 3; }

    /// The thread that advances may read too: it does so from a callback or a signal handler.
    auto read(auto&& action) const {
        if (is_writing() && writer_ != std::this_thread::get_id()) refuse_second_user();
        const Visit visit(readers_);
        return std::visit(action, game_);
    }

    auto write(auto&& action) {
        if (is_writing() && writer_ == std::this_thread::get_id()) {
            throw std::runtime_error("the world is in the middle of another call; a callback or a "
                                     "signal handler may read or copy it, but not change it");
        }
        if (is_writing() || readers_ > 0) refuse_second_user();
        writer_ = std::this_thread::get_id();
        const Visit visit(writers_);
        return std::visit(action, game_);
    }

    /// A write that may wake a pile.
    auto edit(auto&& action) {
        return write([&](auto& game) { return action(game); });
    }

private:
    class Visit {
    public:
        explicit Visit(int& visitors) : visitors_(visitors) { ++visitors_; }
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit() { --visitors_; }

    private:
        int& visitors_;
    };

    [[nodiscard]] bool is_writing() const { return writers_ > 0; }
    [[noreturn]] static void refuse_second_user() {
        throw std::runtime_error(
            "the world is in the middle of another call; give each thread a copy of its own");
    }

    AnyGame game_;
    mutable int readers_ = 0;
    int writers_ = 0;
    std::thread::id writer_;
};

using SessionClass = py::class_<Session>;

// Each adds its part of the module. carom/_core.pyi lists what they add.
void bind_scenes(py::module_& module, SessionClass& session);
void bind_balls(SessionClass& session);
void bind_edits(SessionClass& session);
void bind_readings(SessionClass& session);
void bind_advance(SessionClass& session);
void bind_run(SessionClass& session);
void bind_shots(SessionClass& session);
void bind_picture(SessionClass& session);

} // namespace carom::python
