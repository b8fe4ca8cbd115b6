// Files that other people wrote, which are not ours to ship.
#include "program.hpp"

namespace carom::test {
namespace {

using Samples = InFolder;

struct Sample {
    std::string name;
    int balls = 0;
    bool overlaps = false;
    std::string flags{}; ///< For what the file does not say.
};

TEST_F(Samples, RunWithAllTheirBallsAndKeepTheirEnergy) {
    if (!std::filesystem::exists(CAROM_SAMPLES))
        GTEST_SKIP() << "It reads ../shared/samples, which is not beside this checkout.";
    std::filesystem::create_directory_symlink(CAROM_SAMPLES, folder.path("samples"));
    for (const auto& [name, balls, overlaps, flags] : std::vector<Sample>{
             {"billiards-overflow.txt", 5, true},
             {"billiards4.txt", 11},
             {"brownian2.txt", 201},
             {"diagonal.txt", 2},
             {"diffusion.txt", 200},
             {"diffusion3.txt", 1000, true},
             {"p100-2K.txt", 100},
             {"pendulum.txt", 4},
             {"sam4.txt", 896},
             {"squeeze.txt", 3},
             {"standing-still.txt", 2},
             {"wallbouncing2.txt", 19},
             {"edmd_init.sph", 1000},
             {"monomers_2frames.xyz", 121},
             {"brownian_11.xyz", 11, false, " --columns mass,radius,x,y,vx,vy --box 6,6"},
             {"discs_150.xyz", 150, true, " --columns x,y,radius,r,g,b --separate"},
         }) {
        SCOPED_TRACE(name);
        const std::string run = "run --until 200 --json samples/" + name;
        if (!flags.empty()) {
            EXPECT_TRUE(failed(carom(run), 2, "--columns"));
        }
        const Outcome outcome = carom(run + flags);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const std::map<std::string, double> summary = outcome.summary();
        EXPECT_EQ(summary.at("balls"), balls);
        EXPECT_EQ(outcome.err.find("moved") != std::string::npos, overlaps);
        EXPECT_LT(summary.at("max_overlap"), 1e-8);
        EXPECT_NEAR(summary.at("energy_end"), summary.at("energy_start"),
                    1e-9 * summary.at("energy_start"));
    }
}

} // namespace
} // namespace carom::test
