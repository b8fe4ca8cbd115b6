#pragma once

#include "draw/look.hpp"
#include "draw/picture.hpp"
#include "view/games/game.hpp"

#include <exception>
#include <string>

namespace carom::view {

/// A message in the window. An error stays until it is dismissed.
struct Notice {
    std::string title{};
    std::vector<std::string> details{};
    bool is_error = false;
    double seconds_left = 0;
};

/// Everything that the sandbox does, apart from its window. What goes wrong becomes a notice.
class Sandbox {
public:
    Sandbox(std::string name, formats::AnyScene scene, draw::Look first_look);

    /// A scene's file, a mesh's, or a built-in scene. If it will not load, the present scene stays.
    bool open(const std::string& name);
    void open(std::string name, formats::AnyScene scene);
    /// The scene as it was opened, without the edits.
    void restart();
    /// Takes back the last edit, drag, shot or pinball.
    void undo();
    /// Returns whether the file was written.
    bool save(const std::string& path);

    /// One frame: see `Player::update`.
    void update(double elapsed, double budget);
    /// Takes in the present. It comes before the interface, whose time slider may leave it.
    void observe() { bench_->observe(look, shows_panel); }
    /// `pointer` is absent while it is not over the scene.
    void compose(std::optional<Vec2> pointer, draw::Picture& picture);

    /// The tools of `tool_kinds`, and after them the game if the scene is one.
    [[nodiscard]] std::vector<ToolKind> tools() const;
    void choose_tool(std::size_t index);
    void press(Pointer pointer);
    void move(Pointer pointer);
    void release(Pointer pointer);
    /// Drops a gesture without carrying it out.
    void cancel_gesture() { choose_tool(tool_index_); }

    /// Calls `action`, and shows what it throws.
    void attempt(const std::function<void()>& action);
    void tell(std::string message, const std::vector<std::string>& details = {});

    [[nodiscard]] Workbench& bench() { return *bench_; }
    /// Null unless the scene is such a game.
    template <class Kind = Game> [[nodiscard]] Kind* game_as() const {
        return dynamic_cast<Kind*>(game_.get());
    }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::size_t tool_index() const { return tool_index_; }
    /// Whether there is something for `cancel_gesture` to drop.
    [[nodiscard]] bool is_under_way() const { return pressed_ || (tool_ && tool_->is_under_way()); }
    [[nodiscard]] bool in_gesture() const { return pressed_; }

    draw::Look look;
    bool shows_panel = true;
    std::optional<Notice> notice;

private:
    Tool& tool() { return tool_ ? *tool_ : *game_; }
    /// Lets go of a ball whose drag was cancelled, or whose release a rewind and an edit have
    /// undone.
    void end_lost_hold();
    void complain(std::string title, const std::exception& error);

    std::string name_;
    std::optional<draw::Stage> as_opened_;
    std::unique_ptr<Workbench> bench_;
    std::size_t tool_index_ = 0;
    std::unique_ptr<Tool> tool_; ///< Null while the game is the tool.
    std::unique_ptr<Game> game_;
    bool pressed_ = false;
};

} // namespace carom::view
