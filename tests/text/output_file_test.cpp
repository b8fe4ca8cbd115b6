#include "support/temporary_folder.hpp"
#include "text/errors.hpp"
#include "text/output_file.hpp"

#include <gtest/gtest.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace carom::formats {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

void replace(const std::string& path, const std::string& text) {
    OutputFile out{Destination(path)};
    out.stream() << text;
    out.commit();
}

TEST(OutputFile, ReplacesItsTargetOnlyWhenCommitted) {
    const test::TemporaryFolder folder;
    folder.write("a", "old");
    const std::string longer_than_a_buffer(200'000, 'n');
    OutputFile out{Destination(folder.path("a"))};
    out.stream() << longer_than_a_buffer;
    out.finish();
    EXPECT_EQ(folder.read("a"), "old");
    out.commit();
    EXPECT_EQ(folder.read("a"), longer_than_a_buffer);
    EXPECT_EQ(folder.names(), Names{"a"});
}

TEST(OutputFile, LeavesNothingWhenAbandoned) {
    const test::TemporaryFolder folder;
    OutputFile(Destination(folder.path("a"))).stream() << "half";
    EXPECT_EQ(folder.names(), Names{});
}

TEST(OutputFile, KeepsThePermissionsOfTheFileItReplaces) {
    const test::TemporaryFolder folder;
    const fs::perms unusual =
        fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    folder.write("a", "old");
    fs::permissions(folder.path("a"), unusual);
    replace(folder.path("a"), "new");
    EXPECT_EQ(fs::status(folder.path("a")).permissions(), unusual);
}

TEST(OutputFile, WritesThroughALinkAndKeepsIt) {
    const test::TemporaryFolder folder;
    fs::create_symlink("target", folder.path("link"));
    for (const char* text : {"creates the target", "replaces the target"}) {
        replace(folder.path("link"), text);
        EXPECT_TRUE(fs::is_symlink(folder.path("link")));
        EXPECT_EQ(folder.read("target"), text);
    }
}

TEST(OutputFile, WritesIntoAPipeAndKeepsIt) {
    const test::TemporaryFolder folder;
    ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
    const int reader = open(folder.path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
    replace(folder.path("pipe"), "x");
    char byte = 0;
    EXPECT_EQ(read(reader, &byte, 1), 1);
    close(reader);
    EXPECT_TRUE(fs::is_fifo(folder.path("pipe")));
}

TEST(OutputFile, RefusesAPathThatCannotBeAFile) {
    const test::TemporaryFolder folder;
    fs::create_symlink("loop", folder.path("loop"));
    for (const char* name : {"", "missing/a", "missing/", "loop"}) {
        EXPECT_THROW(OutputFile(Destination(folder.path(name))), OutputError) << name;
    }
}

TEST(Destinations, ClashWhenTheyLeadToOneFile) {
    const test::TemporaryFolder folder;
    fs::create_symlink("a", folder.path("link"));
    const Destination a(folder.path("a"));
    EXPECT_TRUE(a.clashes_with(Destination(folder.path("./a"))));
    EXPECT_TRUE(a.clashes_with(Destination(folder.path("link"))));
    EXPECT_FALSE(a.clashes_with(Destination(folder.path("b"))));
    EXPECT_FALSE(Destination("/dev/null").clashes_with(Destination("/dev/null")));
}

} // namespace
} // namespace carom::formats
