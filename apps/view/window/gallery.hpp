#pragma once

#include "scene/built_in_scenes.hpp"
#include "view/sandbox.hpp"
#include "view/window/widgets.hpp"

namespace carom::view {

/// The built-in scenes, each with a picture and a line on what to watch for.
class Gallery {
public:
    /// Returns whether a scene was opened.
    bool show(Sandbox& sandbox, double scale);
    /// Whether some pictures are still to be made. One is worked on in each frame.
    [[nodiscard]] bool busy() const { return finished_ < entries_.size(); }

private:
    struct Entry {
        formats::BuiltInScene scene;
        std::string description;
        std::unique_ptr<Player> player; ///< Until its picture is made.
        unsigned texture = 0;
    };

    void load();
    void work_on_pictures(double scale);
    static bool show_entry(const Entry& entry, float width, bool is_open);

    std::vector<Entry> entries_;
    std::size_t finished_ = 0;
};

} // namespace carom::view
