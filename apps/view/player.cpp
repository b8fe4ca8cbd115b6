#include "view/player.hpp"

namespace carom::view {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double frames_per_second = 60;
/// A longer gap between frames is not made up for, or the scene would leap.
constexpr double longest_frame = 0.25;
constexpr double slice_seconds = 0.004;
constexpr std::uint64_t work_per_slice = 2048;
constexpr double search_seconds = 60; ///< Of watching at full speed.

double just_after(double time) { return std::nextafter(time, detail::never); }

/// `earlier` is the scene after the collision before this one. Nothing if a ball was poured or
/// removed at that very instant.
std::optional<Contact> contact_of(const Event<3>& collision, draw::Stage earlier,
                                  const draw::Stage& now) {
    // Near enough to show the same digits, and far enough that round-off cannot reach it.
    const double shortly_before =
        std::min(collision.time - 1e-9 * (collision.time - earlier.time()),
                 std::nextafter(collision.time, -detail::never));
    if (shortly_before > earlier.time()) earlier.advance_to(shortly_before);
    std::vector<BallId> balls{collision.ball};
    if (collision.other.kind == Kind::ball) balls.push_back(collision.other.ball);
    Contact contact{collision};
    for (const BallId ball : balls) {
        if (!earlier.contains(ball) || !now.contains(ball)) return std::nullopt;
        contact.before.push_back(earlier.ball(ball));
        contact.after.push_back(now.ball(ball));
    }
    return contact;
}

} // namespace

Player::Player(draw::Stage stage, HistoryLimits limits)
    : stage_(std::move(stage)), history_(stage_, limits),
      slice_(stage_.scales().pace / frames_per_second / 64) {}

void Player::update(double elapsed, double budget) {
    const auto deadline =
        Clock::now() + std::chrono::duration_cast<Clock::duration>(Seconds(budget));
    switch (activity_) {
    case Activity::playing:
        keep_playing(elapsed, deadline);
        break;
    case Activity::seeking:
        if (run_to(goal_, deadline)) pause();
        break;
    case Activity::searching:
        keep_searching(deadline);
        break;
    case Activity::paused:
        break;
    }
}

void Player::play() {
    activity_ = Activity::playing;
    share_of_speed_ = 1;
}

void Player::seek(double time) {
    goal_ = std::max(time, history_.start());
    activity_ = Activity::seeking;
    const History::Keyframe& keyframe = history_.keyframe_for(goal_);
    if (stage_.time() > goal_ || stage_.time() < keyframe.stage.time()) restore(keyframe);
}

void Player::restore(const History::Keyframe& keyframe) {
    stage_ = keyframe.stage;
    edits_made_ = keyframe.edits_made;
    settled_ = true;
    changed();
}

void Player::step_frames(int count) { seek(heading_for() + count * rate() / frames_per_second); }

void Player::find_next_collision() {
    goal_ = stage_.time() + search_seconds * stage_.scales().pace;
    activity_ = Activity::searching;
}

void Player::edit(Edit change) {
    make(std::move(change), !step_begun_);
    step_begun_ = joining_;
}

void Player::join_edits(bool on) {
    joining_ = on;
    step_begun_ = false;
}

bool Player::undo() {
    std::size_t edits = edits_made_; // With those that a seek has yet to repeat.
    while (const History::TimedEdit* next = history_.edit_after(edits)) {
        if (activity_ != Activity::seeking || next->time > goal_) break;
        ++edits;
    }
    if (!history_.take_back(edits)) return false;
    restore(history_.keyframe_for(history_.end()));
    seek(history_.end());
    step_begun_ = false;
    return true;
}

void Player::make(Edit change, bool begins_step) {
    // Only a whole instant can be found again by its time, and an edit must be, to be repeated.
    const double now = settled_ ? stage_.time() : just_after(stage_.time());
    run_to(now, Clock::time_point::max());
    change(stage_);
    history_.branch(stage_, edits_made_++, std::move(change), begins_step);
    if (!playing()) pause();
    changed();
}

double Player::heading_for() const {
    return activity_ == Activity::seeking ? goal_ : stage_.time();
}

bool Player::lagging() const { return playing() && share_of_speed_ < 0.85; }

bool Player::is_at(double time) const { return settled_ && stage_.time() >= time; }

void Player::repeat_due_edits() {
    while (const History::TimedEdit* next = history_.edit_after(edits_made_)) {
        if (!is_at(next->time)) return;
        next->edit(stage_);
        ++edits_made_;
        changed();
    }
}

bool Player::run_to(double time, Clock::time_point deadline) {
    // The first instant stands for the scene before any collision, so it cannot be settled at.
    if (!settled_) time = std::max(time, just_after(history_.start()));
    do {
        repeat_due_edits();
        if (is_at(time)) return true;
        take_slice(time, {.max_work = work_per_slice});
    } while (is_at(time) || Clock::now() < deadline);
    return false;
}

AdvanceResult Player::take_slice(double time, const AdvanceOptions& options) {
    const double start = stage_.time();
    double end = std::min(time, std::max(start + slice_, just_after(start)));
    if (const auto* next = history_.edit_after(edits_made_)) end = std::min(end, next->time);

    const Clock::time_point began = Clock::now();
    const AdvanceResult result = stage_.advance_to(end, options);
    const double seconds = Seconds(Clock::now() - began).count();

    settled_ = result.stop == Stop::reached;
    const double longest = stage_.scales().pace / frames_per_second;
    slice_ = std::clamp(slice_ * (seconds > slice_seconds ? 0.5 : 1.5), longest * 1e-6, longest);
    history_.reach(stage_, edits_made_, seconds, settled_);
    changed();
    return result;
}

void Player::keep_playing(double elapsed, Clock::time_point deadline) {
    const double start = stage_.time();
    double goal = start + std::min(elapsed, longest_frame) * rate();
    const bool stops = stop_ && !is_at(*stop_) && start <= *stop_ && goal >= *stop_;
    if (stops) goal = *stop_;
    if (run_to(goal, deadline) && stops) pause();
    if (!(elapsed > 0)) return;
    // Each frame counts by its length, up to a limit, so that one hitch is no lag.
    const double weight = std::min(2 * elapsed, 0.12);
    share_of_speed_ += ((stage_.time() - start) / (elapsed * rate()) - share_of_speed_) * weight;
}

void Player::keep_searching(Clock::time_point deadline) {
    do {
        repeat_due_edits();
        if (is_at(goal_)) {
            search_failed_ = true;
            return pause();
        }
        draw::Stage earlier = stage_;
        take_slice(goal_, {.max_collisions = 1, .record = EventType::hit});
        if (const std::optional<Event<3>> collision = stage_.last_collision()) {
            contact_ = contact_of(*collision, std::move(earlier), stage_);
            if (contact_) return pause();
        }
    } while (Clock::now() < deadline);
}

void Player::changed() {
    ++revision_;
    contact_.reset();
    search_failed_ = false;
}

} // namespace carom::view
