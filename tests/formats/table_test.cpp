#include "support/file_text.hpp"

#include <map>

namespace carom::formats {
namespace {

File table(std::string text, LoadOptions options = {}) {
    return {"t.csv", std::move(text), std::move(options)};
}

File clean() {
    return table("x,y,vx,vy,radius,mass,color,name\n"
                 "2.5,5,-3,0,0.5,1250.5,#e8402a,Зевс 😀\n"
                 "6,5.25,0,1.125,0.75,4,,\n");
}

TEST(Table, HasABallInEachRow) {
    const Scene<2> scene = clean().scene<2>();
    ASSERT_EQ(scene.balls.size(), 2U);
    EXPECT_EQ(scene.balls[0].position, Vec2(2.5, 5));
    EXPECT_EQ(scene.balls[0].velocity, Vec2(-3, 0));
    EXPECT_EQ(scene.balls[0].mass, 1250.5);
    EXPECT_EQ(scene.balls[1].radius, 0.75);
    EXPECT_EQ(scene.labels.get(0).color, (Color{0xe8, 0x40, 0x2a}));
    EXPECT_EQ(scene.labels.get(0).name, "Зевс 😀");
    EXPECT_FALSE(scene.labels.get(1).color);
    EXPECT_THAT(clean().warnings(), IsEmpty());
    EXPECT_EQ(table("z,y,x,d\n1,2,3,1").scene<3>().balls[0].position, Vec3(3, 2, 1));
}

TEST(Table, AsASpreadsheetSavesItGivesTheResultOfTheCleanOne) {
    const std::u16string wide = u"x\ty\tvx\tvy\tradius\tmass\tcolor\tname\r\n"
                                u"2,5\t5\t-3\t0\t0,5\t1250,5\t#e8402a\tЗевс 😀\r\n"
                                u"6\t5,25\t0\t1,125\t0,75\t4\t\t\r\n";
    for (const auto& [form, text] : std::map<std::string, std::string>{
             {"byte-order mark", "\xef\xbb\xbf" + clean().text},
             {"UTF-16", utf_16(wide)},
             {"UTF-16, big end first", utf_16(wide, true)},
             {"title", "Where x and y start\n\"Lab 3\" notes,,\n,,,\nsep=,\n" + clean().text},
             {"semicolons",
              "x;y;vx;vy;radius;mass;color;name;\r2,5;5;−3;0;0,5;1.250,5;#E8402A;Зевс 😀;"
              "\r;;;\r\r6;5,25;;1,125;7,5E-01;4\r;;;;"},
             {"code fence", "```csv\n" + clean().text + "```\n"},
             {"full width", "x,y,vx,vy,radius,mass,color,name\n２．５,5,－３,0,0.5,1250.5,#e8402a,"
                            "Зевс 😀\n6,5.25,0,1.125,0.75,4,,\n"},
             {"padded header", std::string(clean().text).insert(clean().text.find('\n'), 3, '\0')},
             {"quotes",
              "\"x\",\"y\",vx,vy,radius,mass,color,name\r\n \r\n\"2,5\", 5 ,-3,0, \"0,5\","
              "\"1 250,5\",#e8402a, Зевс 😀 \n+6,\"5,25\",0,\"1,125\",\",75\",4,\"\",\"\""},
             {"headings", "Name,Colour,Mass (kg),Diameter [m],V_y,Velocity X,Y (m),pos.x\n"
                          "Зевс 😀,#e8402a,1250.5,1,0,-3,5,2.5\n,,4,1.5,1.125,0,5.25,6\n"},
         }) {
        EXPECT_EQ(table(text).json(), clean().json()) << form;
        EXPECT_THAT(table(text).warnings(), IsEmpty()) << form;
        EXPECT_EQ((File{"saved.txt", text}.json()), clean().json()) << form;
    }
    EXPECT_EQ(table("# x y r\n1  2 0.5\n").json(), table("x,y,r\n1,2,0.5").json());
    EXPECT_EQ(table("x\u00a0y\u00a0Rad\n1\u00a02 0.5\n").json(), table("x,y,r\n1,2,0.5").json());
}

TEST(Table, MayHaveARowOfUnitsUnderItsHeader) {
    const std::string plain = table("name,x,y,vx,r\na,1,2,3,0.5").json();
    for (const char* units : {",m,m,m/s,m", "text,[Å],[Å],[Å/fs],[Å]", ",-,-,-,-", ",CM,cm"}) {
        const File file = table(std::string("name,x,y,vx,r\n") + units + "\na,1,2,3,0.5");
        EXPECT_EQ(file.json(), plain) << units;
        EXPECT_THAT(file.warnings(),
                    ElementsAre(HasSubstr("line 2: this row of units is ignored")));
    }
    EXPECT_THAT(table("x,y,r\nm,m,cm\n1,2,3").warnings(),
                testing::Contains(HasSubstr("differ in their unit")));
    for (const char* text :
         {"x,y,r\nn/a,n/a,n/a\n1,2,3", "x,y,r\nm,m,1\n1,2,3", "x,y,r\n1,2,3\nm,m,m"})
        EXPECT_THAT(table(text).refusal(), HasSubstr("x must be a finite number")) << text;
}

TEST(Table, GivesTheMassesOfElementsToSpeciesButNotToNamesOrTypes) {
    for (const auto& [heading, mass] :
         std::map<std::string, double>{{"element", 10.81}, {"name", 1}, {"type", 1}})
        EXPECT_EQ(table("x,y,r," + heading + "\n0,0,1,B").scene<2>().balls[0].mass, mass)
            << heading;
}

TEST(BinaryFile, IsCalledWhatItSeemsToBeWhateverItsName) {
    using namespace std::string_literals;
    for (const auto& [start, kind] : std::map<std::string, std::string>{
             {"\x89PNG\r\n\x1a\n", "a PNG picture"},
             {"%PDF-1.7\n", "a PDF document"},
             {"\x93NUMPY\x01\0"s, "a NumPy array; save the balls as CSV"},
             {"- of UlmASE-Trajectory", "an ASE trajectory; export it as extended XYZ"},
             {"\0\0\0 ftypisom"s, "a video"},
             {"x\0,\0y\0"s, "UTF-16 without its byte-order mark"},
             {"\x18\x2d\x44\x54\xfb\x21\x09\x40\0\0\0\0\0\0\xf0\x3f"s, "binary data"},
             {"ab\n\x9c\x01\xd7\x11\x80", "binary data"}}) {
        for (const char* name : {"standard input", "a.csv", "a.json", "a.xyz", "a.txt"})
            EXPECT_THAT((File{name, start}.refusal()), HasSubstr("this seems to be " + kind));
    }
}

TEST(Table, InUtf16MayHaveACharacterAcrossAnyPieceThatIsRead) {
    for (const std::u16string start : {u"", u"a"}) {
        std::u16string wide = u"x,y,r,name\n0,0,1," + start;
        std::string name(start.size(), 'a');
        for (int i = 0; i < 20'000; ++i) {
            wide += u"😀";
            name += "😀";
        }
        EXPECT_EQ(table(utf_16(wide)).scene<2>().labels.get(0).name, name);
    }
}

TEST(Table, ThatIsAmbiguousOrWrongGetsItsCause) {
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"x;y;r\n1.250;0;0,5", R"(line 2: "1.250" is ambiguous, since line 2 has another)"},
             {"x;y;r\n1.250;0;1", R"("1.250" is ambiguous, since no other number)"},
             {"x\ty\tr\n1,250\t0\t1", "write 1250 for thousands, or 1,2500 for a decimal"},
             {"x,y,r\n1,5,2,0,5",
              "line 2: the row has 5 cells, but there are 3 columns; a decimal"},
             {"x,y,r,mass\n1,5,2", "the row has 3 cells, but there are 4 columns"},
             {"x,y,r\n1,,2", "line 2: ball 0: y is empty"},
             {"x,y,r\n1,nan,2", R"(y must be a finite number, not "nan")"},
             {"x;y;r\n1;2;3,4,5", R"(radius must be a finite number, not "3,4,5")"},
             {"x,y,r\n1,2,5 cm", "radius must be a finite number"},
             {"x,y,r,group\n1,2,5,1.5", "group must be a whole number"},
             {"x,y,r\n0,0,1\n9,9,-1", "line 3: ball 1: radius must be positive"},
             {"x,y,r,d\n0,0,1,1", "diameter is not twice radius"},
             {"x,y,r,X\n", R"(two columns give x: "x" and "X")"},
             {"x,y,r,g,b\n0,0,1,1,1", "no column is radius or diameter; --radius"},
             {"x,height,radius\n0,0,1", "line 1: the header has no column y"},
             {"1,2,0.5\n", "name them with --columns"},
             {"name,x,y,r\n\"a,0,0,1\nb,5,5,1\n", "line 2: a quotation mark opens here"},
             {"name,x,y,r\n\"a\" b,0,0,1\n\"c\",5,5,1\n",
              "line 2: a quotation mark is out of place"},
             {"x,y,r,name\n0,0,1,Zo\xeb", R"(name "Zo\xeb" is not UTF-8)"},
             {utf_16(u"x,y,r\n") + "0", "the UTF-16 text is broken"},
             {"PK\x03\x04", "save the sheet as CSV"},
             {" \n", "the file is empty"},
         }) {
        EXPECT_THAT(table(text).refusal(), HasSubstr(cause));
    }
}

TEST(Table, WarnsOfWhatItPassesOver) {
    for (const auto& [text, warning] : std::map<std::string, std::string>{
             {"x,y,r,masss\n0,0,1,2", R"(unknown column "masss" is ignored; did you mean "mass"?)"},
             {",x,y,r\n7,0,0,1", "a column with no name"},
             {"x (m),y (m),r (cm)\n0,0,1", "differ in their unit"},
             {"x,y,r,color\n0,0,1,rot", R"(the unknown colour "rot")"},
             {"x,y,r,mass\n0,0,1,", "where mass is empty, it is 1"},
             {"name,x,y,r\na,1,0,1\nb,5,0,1\nTotal,6,0,2", "the last row holds the sums"},
             {"x,y,r,momentum x\n0,0,1,2", "momenta but no masses"},
             {"x,y,r\n", "there are no balls"},
         }) {
        EXPECT_THAT(table(text).warnings(), ElementsAre(HasSubstr(warning)));
    }
}

TEST(Table, TakesColoursByNameAndByChannel) {
    for (const char* text : {"x,y,r,color\n0,0,1,Yellow", "x,y,r,r,g,b\n0,0,1,255,255,0",
                             "blue,x,y,r,red,green\n0,0,0,1,1,1"}) {
        EXPECT_EQ(table(text).scene<2>().labels.get(0).color, (Color{255, 255, 0})) << text;
    }
}

TEST(Table, TakesItsColumnsFromTheFlagWithOrWithoutAHeader) {
    const LoadOptions options{.columns = {"radius", "skip", "x", "y"}};
    for (const char* text : {"0,5;a;1;2", "Größe;Art;links;oben\n0,5;a;1;2", "0.5 a 1 2"}) {
        EXPECT_EQ(table(text, options).json(), table("x,y,r\n1,2,0.5").json()) << text;
    }
}

TEST(Table, OfATrajectoryGivesOneFrame) {
    const std::string text = "time,id,x,y\n0,0,1,1\n0,1,5,1\n0.5,0,2,1\n0.5,1,6,1\n";
    const Scene<2> last = table(text, {.radius = 1}).scene<2>();
    EXPECT_EQ(last.world.time, 0.5);
    ASSERT_EQ(last.balls.size(), 2U);
    EXPECT_EQ(last.balls[1].position.x, 6);
    EXPECT_EQ(table(text, {.radius = 1, .frame = 0}).scene<2>().balls.back().position.x, 5);
}

TEST(Table, WritesNamesThatASpreadsheetLeavesAsText) {
    for (const auto& [name, cell] : std::map<std::string, std::string>{{"=1+1", "'=1+1"},
                                                                       {"@a", "'@a"},
                                                                       {" -a", "\"' -a\""},
                                                                       {"'=a", "''=a"},
                                                                       {"007", "'007"},
                                                                       {"1/2", "'1/2"},
                                                                       {"8", "8"},
                                                                       {"'tis", "'tis"},
                                                                       {"a;b", "\"a;b\""}}) {
        const File scene{"s.json", R"({"balls": [{"position": [0, 0], "radius": 1, "name": ")" +
                                       name + "\"}]}"};
        const File written = scene.converted("t.csv");
        EXPECT_EQ(written.text, "x,y,vx,vy,radius,mass,name\n0,0,0,0,1,1," + cell + "\n");
        EXPECT_EQ(written.json(), scene.json());
    }
    EXPECT_TRUE(clean().converted("t.csv").text.starts_with("\xef\xbb\xbfx,y"));
}

} // namespace
} // namespace carom::formats
