// The flags with a value that every command which reads a scene takes.
#pragma once

#include "formats/reading/load_options.hpp"

#include <span>
#include <string>
#include <vector>

namespace carom::cli {

struct SceneFlag {
    const char* name;
    const char* placeholder;
    const char* help;
    /// Throws `InputError`.
    void (*store)(const std::string& value, formats::LoadOptions& options);
};

std::span<const SceneFlag> scene_flags();

/// Gives each of these flags its value as one word: `--box 16 9` becomes `--box 16,9`, and a bare
/// `--periodic` gets `all`. A parser that took any number of words would swallow the scene's name.
std::vector<std::string> with_values_joined(const std::vector<std::string>& words);

} // namespace carom::cli
