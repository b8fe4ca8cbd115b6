#include "exercise.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace carom::fuzz {
namespace {

namespace fs = std::filesystem;

TEST(Corpus, IsReadUnlessCalledBadAndBreaksNoPromiseWhenCutShort) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(CAROM_CORPUS)) {
        if (entry.is_directory()) continue;
        SCOPED_TRACE(entry.path());
        std::ostringstream text;
        text << std::ifstream(entry.path(), std::ios::binary).rdbuf();
        const std::string bytes = text.str();
        const std::string reader = entry.path().parent_path().filename();
        EXPECT_NE(exercise(reader, bytes), entry.path().filename().string().starts_with("bad-"));
        const std::size_t most_cuts = reader == "gsd" ? 3 : 100; // Each starts Python.
        for (std::size_t size = 0; size < bytes.size(); size += 1 + bytes.size() / most_cuts) {
            EXPECT_NO_THROW(exercise(reader, bytes.substr(0, size))) << size;
        }
    }
}

} // namespace
} // namespace carom::fuzz
