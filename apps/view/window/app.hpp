#pragma once

#include "view/window/gl_painter.hpp"
#include "view/window/input.hpp"

namespace carom::view {

/// A sandbox in a window. The constructor throws `NoWindow`.
class App {
public:
    App(Sandbox& sandbox, const WindowOptions& options);

    /// Until the user quits.
    void run();
    /// The two halves of drawing a frame: the interface and the picture, and then OpenGL.
    void prepare();
    void paint();

private:
    [[nodiscard]] bool changes_by_itself() const;
    [[nodiscard]] std::string title() const;

    Sandbox& sandbox_;
    Window window_;
    GlPainter painter_;
    Interface interface_;
    Input input_{window_, sandbox_, interface_};
    draw::Picture picture_;
};

} // namespace carom::view
