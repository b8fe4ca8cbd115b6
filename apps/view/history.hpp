#pragma once

#include "draw/stage.hpp"

#include <deque>
#include <functional>
#include <vector>

namespace carom::view {

/// A change that a user made. It is kept, and made again when time passes that way again.
using Edit = std::function<void(draw::Stage&)>;

struct HistoryLimits {
    std::size_t keyframe_bytes = std::size_t{256} << 20U;
    std::size_t edits = 100'000;
    /// The computing time between keyframes, at first. It doubles whenever they are thinned out.
    double keyframe_seconds = 0.02;
};

/// The past of a scene: a few copies of it, and the edits. The engine repeats itself exactly, so
/// these give any moment between.
class History {
public:
    struct Keyframe {
        draw::Stage stage;
        std::size_t edits_made = 0;
    };

    struct TimedEdit {
        double time = 0;
        Edit edit;
        bool begins_step = true; ///< Whether undo stops before it.
    };

    History(const draw::Stage& first, HistoryLimits limits);

    [[nodiscard]] double start() const { return keyframes_.front().stage.time(); }
    [[nodiscard]] double end() const { return end_; }
    [[nodiscard]] std::size_t keyframe_count() const { return keyframes_.size(); }

    /// The last one at or before `time`, or else the first.
    [[nodiscard]] const Keyframe& keyframe_for(double time) const;
    /// The edit that follows `edits_made` others, or null.
    [[nodiscard]] const TimedEdit* edit_after(std::size_t edits_made) const;

    /// Notes a moment that took `seconds` to compute. Only a `settled` one, with no collision of
    /// its instant left to handle, can become a keyframe.
    void reach(const draw::Stage& stage, std::size_t edits_made, double seconds, bool settled);
    /// Notes an edit that has just been made to `stage`, and forgets the future that it replaces.
    void branch(const draw::Stage& stage, std::size_t edits_before, Edit edit, bool begins_step);
    /// Forgets the last step that began within the first `edits_made`, and all that came after. It
    /// began at the new `end`. Returns false if there is none.
    bool take_back(std::size_t edits_made);

private:
    void keep(const draw::Stage& stage, std::size_t edits_made);
    void forget_after(double time, std::size_t edits_made);
    void forget_oldest();

    HistoryLimits limits_;
    std::vector<Keyframe> keyframes_;
    std::deque<TimedEdit> edits_;
    std::size_t edits_forgotten_ = 0;
    double end_;
    double seconds_since_keyframe_ = 0;
};

} // namespace carom::view
