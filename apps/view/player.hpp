#pragma once

#include "view/history.hpp"

#include <chrono>

namespace carom::view {

/// A collision, with its one or two balls on either side of it.
struct Contact {
    Event<3> collision{};
    std::vector<draw::Ball> before{};
    std::vector<draw::Ball> after{};
};

/// Moves a scene through time: forward at a speed, to any moment, or to the next collision. The
/// work is done in `update`, a bounded amount at a time. None of this changes a bit of the motion.
class Player {
public:
    enum class Activity : std::uint8_t { paused, playing, seeking, searching };

    static constexpr double slowest = 1.0 / 64;
    static constexpr double fastest = 64;

    explicit Player(draw::Stage stage, HistoryLimits limits = {});

    /// Plays `elapsed` seconds of watching, or as much as `budget` seconds of computing allow.
    void update(double elapsed, double budget);

    void play();
    void pause() { activity_ = Activity::paused; }
    /// These three end in a pause.
    void seek(double time);
    void step_frames(int count);
    void find_next_collision();
    void set_speed(double speed) { speed_ = std::clamp(speed, slowest, fastest); }
    /// Playing pauses whenever it reaches this time.
    void stop_at(std::optional<double> time) { stop_ = time; }

    /// Makes the edit now. What was recorded after the present is forgotten.
    void edit(Edit change);
    /// The same for an edit that undo takes back with the one before it.
    void follow_up(Edit change) { make(std::move(change), false); }
    /// While this is on, as it is during a drag, the edits make one step for undo.
    void join_edits(bool on);
    /// Goes back to just before the last edit, and pauses. Returns false if there is none.
    bool undo();

    [[nodiscard]] const draw::Stage& stage() const { return stage_; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] std::size_t edits_made() const { return edits_made_; }
    [[nodiscard]] Activity activity() const { return activity_; }
    [[nodiscard]] bool playing() const { return activity_ == Activity::playing; }
    /// False after a rewind, while the past is being played again.
    [[nodiscard]] bool at_latest() const { return stage_.time() >= history_.end(); }
    /// The time that is being sought, or else the present.
    [[nodiscard]] double heading_for() const;
    [[nodiscard]] double speed() const { return speed_; }
    /// Simulated time in a second of watching.
    [[nodiscard]] double rate() const { return speed_ * stage_.scales().pace; }
    /// How much of `speed` playing has lately reached, from 0 to 1.
    [[nodiscard]] double share_of_speed() const { return share_of_speed_; }
    [[nodiscard]] bool lagging() const;
    /// The collision that the scene stands at, after a search.
    [[nodiscard]] const std::optional<Contact>& contact() const { return contact_; }
    /// Whether the scene stands at the end of a search that found nothing.
    [[nodiscard]] bool search_failed() const { return search_failed_; }
    /// Grows whenever the stage changes.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    using Clock = std::chrono::steady_clock;

    void make(Edit change, bool begins_step);
    void restore(const History::Keyframe& keyframe);
    [[nodiscard]] bool is_at(double time) const;
    /// Returns whether it got there.
    bool run_to(double time, Clock::time_point deadline);
    AdvanceResult take_slice(double time, const AdvanceOptions& options);
    void repeat_due_edits();
    void keep_playing(double elapsed, Clock::time_point deadline);
    void keep_searching(Clock::time_point deadline);
    void changed();

    draw::Stage stage_;
    History history_;
    std::size_t edits_made_ = 0;
    bool joining_ = false;
    bool step_begun_ = false; ///< Since joining began.
    bool settled_ = true;     ///< False while collisions of the present instant may be left.
    double slice_;            ///< Of simulated time. It adapts, to take a few milliseconds.
    Activity activity_ = Activity::paused;
    double goal_ = 0; ///< Of a seek or a search.
    double speed_ = 1;
    std::optional<double> stop_;
    double share_of_speed_ = 1;
    std::optional<Contact> contact_;
    bool search_failed_ = false;
    std::uint64_t revision_ = 1;
};

} // namespace carom::view
