// The main loop of a game.
#pragma once

#include <SDL.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <thread>

namespace canvas {

/// Makes a `Screen`, and has it `take_input`, `advance` and `draw` until the first returns false.
/// Returns the program's exit status.
template <class Screen> int play(const char* name) {
    using Clock = std::chrono::steady_clock;
    constexpr double longest_frame = 0.1;
    int status = 0;
    try {
        Screen screen;
        for (Clock::time_point last = Clock::now(); screen.take_input();) {
            // For a driver that does not wait for the screen.
            std::this_thread::sleep_until(last + std::chrono::milliseconds(6));
            const Clock::time_point now = Clock::now();
            // A step of any length will do: the engine needs no fixed one.
            screen.advance(
                std::min(std::chrono::duration<double>(now - last).count(), longest_frame));
            screen.draw();
            last = now;
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", name, error.what());
        status = 1;
    }
    SDL_Quit();
    return status;
}

} // namespace canvas
