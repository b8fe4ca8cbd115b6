#include "view/history.hpp"

namespace carom::view {
namespace {

/// Generous: a ball in a pile, with its contacts.
constexpr std::size_t bytes_per_ball = 640;
constexpr std::size_t fewest_keyframes = 2;
constexpr std::size_t most_keyframes = 256;

} // namespace

History::History(const draw::Stage& first, HistoryLimits limits)
    : limits_(limits), keyframes_{{first, 0}}, end_(first.time()) {}

const History::Keyframe& History::keyframe_for(double time) const {
    const auto later =
        std::partition_point(keyframes_.begin() + 1, keyframes_.end(),
                             [time](const Keyframe& one) { return one.stage.time() <= time; });
    return *(later - 1);
}

const History::TimedEdit* History::edit_after(std::size_t edits_made) const {
    const std::size_t index = edits_made - edits_forgotten_;
    return index < edits_.size() ? &edits_[index] : nullptr;
}

void History::reach(const draw::Stage& stage, std::size_t edits_made, double seconds,
                    bool settled) {
    if (stage.time() < end_) return;
    end_ = stage.time();
    seconds_since_keyframe_ += seconds;
    if (settled && seconds_since_keyframe_ >= limits_.keyframe_seconds) keep(stage, edits_made);
}

void History::keep(const draw::Stage& stage, std::size_t edits_made) {
    const std::size_t affordable =
        limits_.keyframe_bytes / (bytes_per_ball * (stage.ball_count() + 1));
    if (keyframes_.size() >= std::clamp(affordable, fewest_keyframes, most_keyframes)) {
        std::size_t kept = 1;
        for (std::size_t i = 2; i < keyframes_.size(); i += 2) {
            keyframes_[kept++] = std::move(keyframes_[i]);
        }
        keyframes_.erase(keyframes_.begin() + static_cast<std::ptrdiff_t>(kept), keyframes_.end());
        limits_.keyframe_seconds *= 2;
    }
    keyframes_.push_back({stage, edits_made});
    seconds_since_keyframe_ = 0;
}

void History::forget_after(double time, std::size_t edits_made) {
    end_ = time;
    std::erase_if(keyframes_, [&](const Keyframe& one) {
        return one.stage.time() > end_ || one.edits_made > edits_made;
    });
    edits_.resize(edits_made - edits_forgotten_);
}

bool History::take_back(std::size_t edits_made) {
    for (std::size_t index = edits_made - edits_forgotten_; index-- > 0;) {
        if (!edits_[index].begins_step) continue;
        forget_after(edits_[index].time, edits_forgotten_ + index);
        return true;
    }
    return false;
}

void History::branch(const draw::Stage& stage, std::size_t edits_before, Edit edit,
                     bool begins_step) {
    forget_after(stage.time(), edits_before);
    edits_.push_back({end_, std::move(edit), begins_step});
    if (edits_.size() <= limits_.edits) return;
    keep(stage, edits_before + 1);
    while (edits_.size() > limits_.edits / 2) forget_oldest();
}

void History::forget_oldest() {
    keyframes_.erase(keyframes_.begin());
    for (; edits_forgotten_ < keyframes_.front().edits_made; ++edits_forgotten_) edits_.pop_front();
}

} // namespace carom::view
