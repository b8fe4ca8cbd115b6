#pragma once

#include "draw/film/image.hpp"

#include <carom/vec.hpp>

#include <sys/types.h>

#include <functional>
#include <memory>
#include <string>

namespace carom::test {

/// Polls until the condition holds. It gives up only after a time that no working program needs.
bool eventually(const std::function<bool()>& condition);

/// An X server of its own, which becomes this process's DISPLAY. Input goes through the server's
/// test extension, so a program cannot tell it from a person's.
class Desktop {
public:
    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// Waits for the sandbox, puts it in the top left corner, and gives it the keyboard.
    void find_window();
    void resize(draw::Size size) const;
    [[nodiscard]] std::string title() const;
    [[nodiscard]] draw::Image screenshot(Vec2 corner, draw::Size size) const;
    [[nodiscard]] draw::Rgba pixel(Vec2 place) const { return screenshot(place, {1, 1}).pixels[0]; }

    /// Keys as xdotool names them, such as `ctrl+s`.
    static void press(std::vector<std::string> keys);
    static void hold(const std::string& key, bool down);
    static void type(const std::string& text);
    static void click(Vec2 place, int button = 1);
    static void drag(Vec2 from, Vec2 to, int button = 1);
    /// Plays the part of a file manager.
    void drop_file(const std::string& path) const;

private:
    struct Connection;

    pid_t server_ = 0;
    std::unique_ptr<Connection> x_;
};

} // namespace carom::test
