// Files in which a count stands above that many lines of words, once or for each of many frames.
#pragma once

#include "formats/reading/ball_rows.hpp"

#include <functional>

namespace carom::formats {

inline constexpr std::string_view no_velocities =
    "the file has no velocities, so the balls start at rest";
inline constexpr std::string_view no_masses = "the file has no masses, so each is 1";

/// Gives up unless `word` is a count within the limit.
std::size_t read_count(std::string_view word, Line line, const Problems& problems);

/// Warns that only the last of several frames counts, or gives up if --frame asks for none of them.
void tell_of_frames(std::size_t frames, const LoadOptions& options, Problems& problems);

/// A frame is a line with the count, a line of heading, and the balls.
struct Frame {
    Line line = no_line; ///< Of the heading.
    std::string beside_count{};
    std::string heading{};
};

/// Gets the frame, and the words of its first ball, if it has one.
using BeginRows = std::function<BallRows(const Frame& frame, const Words& first_ball)>;

/// Returns the last frame, or the one that the options ask for.
std::pair<Frame, BallRows> read_frames(const Reading& reading, const BeginRows& begin_rows);

/// Adds a ball, or a problem if there is not one word for each column.
void add_words(BallRows& rows, const Words& words, Line line, Problems& problems);

} // namespace carom::formats
