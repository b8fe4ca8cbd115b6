#include "formats/lammps/atom_rows.hpp"
#include "formats/lammps/lammps.hpp"
#include "formats/reading/frames.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom::formats {
namespace {

/// A frame is a run of items, each a line that starts with `ITEM:` and the lines below it. The
/// atoms come last.
class DumpFrameReader {
public:
    /// `index` is that of the frame.
    DumpFrameReader(LineReader& lines, const Reading& reading, std::size_t index)
        : lines_(&lines), reading_(&reading), problems_(&reading.problems), index_(index) {}

    /// Unless `kept`, it only counts the lines of the atoms.
    Atoms read(bool kept) && {
        split_words(lines_->spaced_text(), words_);
        while (!take_item({"ATOMS"})) {
            read_other_item();
            next_line("before its atoms");
        }
        if (!count_) fail("the item NUMBER OF ATOMS must come before the atoms");
        if (atoms_.box.line == no_line) fail("the item BOX BOUNDS must come before the atoms");
        std::optional<AtomRows> rows;
        if (kept) rows = begin_rows();
        for (std::size_t atom = 0; atom < *count_; ++atom) {
            const bool has_line = lines_->next_with_text();
            if (!has_line || trimmed(lines_->text()).starts_with("ITEM:")) fail_short(atom);
            if (!rows) continue;
            split_words(lines_->spaced_text(), words_);
            if (words_.size() < rows->column_count() && reading_->input.ahead().empty())
                fail_short(atom);
            rows->add(words_, lines_->number(), atoms_);
        }
        if (rows && *count_ > 0) warn_of_missing(*rows);
        return std::move(atoms_);
    }

private:
    /// If the line is this item, it leaves only the words that follow the name.
    bool take_item(const Words& name) {
        if (words_.size() <= name.size() || words_[0] != "ITEM:" ||
            !std::equal(name.begin(), name.end(), words_.begin() + 1))
            return false;
        words_.erase(words_.begin(), words_.begin() + 1 + std::ssize(name));
        return true;
    }

    void read_other_item() {
        if (take_item({"TIMESTEP"}) || take_item({"UNITS"})) {
            next_line("before its atoms");
            if (words_[0] != "0" && problems_->left_out().empty())
                problems_->leave_out("its timestep or its units");
        } else if (take_item({"TIME"})) {
            next_line("before its atoms");
            atoms_.time = number(0, "the time");
        } else if (take_item({"NUMBER", "OF", "ATOMS"})) {
            next_line("before its atoms");
            count_ = read_count(words_[0], lines_->number(), *problems_);
            count_line_ = lines_->number();
        } else if (take_item({"BOX", "BOUNDS"})) {
            read_box();
        } else if (words_[0] == "ITEM:") {
            fail(fmt::format("carom reads dumps of atoms, which have no {}",
                             in_quotes(trimmed(lines_->text()))));
        } else {
            fail(fmt::format("expected a line that starts with ITEM:, not {}{}",
                             in_quotes(trimmed(lines_->text())),
                             index_ > 0 ? "; the frame before may count too few atoms" : ""));
        }
    }

    void read_box() {
        AtomBox& box = atoms_.box;
        box.line = lines_->number();
        // A triclinic box has its tilts after the bounds, or else is three edges and an origin.
        const bool has_tilts = !words_.empty() && words_[0] == "xy";
        const bool has_edges = !words_.empty() && words_[0] == "abc";
        const std::size_t names = has_tilts ? 3 : has_edges ? 2 : 0;
        if (words_.size() > names)
            box.read_sides(std::span(words_).subspan(names), box.line, *problems_);
        const std::size_t count = has_tilts ? 3 : has_edges ? 4 : 2;
        for (int axis = 0; axis < 3; ++axis) {
            next_line("in its box");
            if (words_.size() != count) {
                fail(fmt::format("expected {} numbers of the box, not {}", count,
                                 in_quotes(trimmed(lines_->text()))));
            }
            std::array<double, 4> numbers{};
            for (std::size_t i = 0; i < count; ++i) numbers.at(i) = number(i, "a bound of the box");
            box.min[axis] = std::exchange(numbers.at(has_edges ? 3 : 0), 0);
            box.max[axis] = std::exchange(numbers.at(has_edges ? axis : 1), 0);
            if (has_edges) box.max[axis] += box.min[axis];
            refuse_tilt(numbers, lines_->number(), *problems_);
        }
    }

    AtomRows begin_rows() {
        const std::vector<std::string>& given = reading_->options.columns;
        if (!given.empty()) words_.assign(given.begin(), given.end());
        if (words_.empty())
            fail("the columns have no names; give them as in --columns id,type,xs,ys,zs");
        AtomRows rows(words_, lines_->number(), *reading_);
        if (!rows.has("z") && !rows.has("zs") && !rows.has("zu") && !rows.has("zsu"))
            atoms_.dimensions = 2;
        return rows;
    }

    void warn_of_missing(const AtomRows& rows) {
        if (!rows.has("vx")) problems_->warn(no_line, no_velocities);
        if (!rows.has("mass") && !rows.has("density")) problems_->warn(no_line, no_masses);
    }

    void next_line(std::string_view where) {
        if (!lines_->next_with_text()) fail(fmt::format("the frame ends {}{}", where, advice()));
        split_words(lines_->spaced_text(), words_);
    }

    [[nodiscard]] double number(std::size_t word, std::string_view what) const {
        return read_lammps_number(words_[word], what, lines_->number(), *problems_);
    }

    [[nodiscard]] std::string advice() const {
        return index_ > 0 ? fmt::format("; --frame {} reads the frame before", index_ - 1) : "";
    }

    [[noreturn]] void fail(std::string_view cause) const {
        problems_->give_up(lines_->number(), cause);
    }

    [[noreturn]] void fail_short(std::size_t found) const {
        problems_->give_up(count_line_,
                           fmt::format("the count is {}, but the frame ends after {}{}",
                                       with_commas(count_.value_or(0)), counted(found, "atom"),
                                       advice()));
    }

    LineReader* lines_;
    const Reading* reading_;
    Problems* problems_;
    std::size_t index_;
    Words words_;
    Atoms atoms_;
    std::optional<std::size_t> count_;
    Line count_line_ = no_line;
};

} // namespace

Atoms read_dump_frame(LineReader& lines, const Reading& reading) {
    Atoms atoms = DumpFrameReader(lines, reading, 0).read(true);
    reading.problems.throw_if_any();
    return atoms;
}

Draft read_dump(const Reading& reading) {
    Problems& problems = reading.problems;
    LineReader lines(reading.input, problems);
    const std::optional<std::size_t>& wanted = reading.options.frame;
    Atoms atoms;
    std::size_t frames = 0;
    for (; (!wanted || frames <= *wanted) && lines.next_with_text(); ++frames) {
        atoms = {}; // So that two frames are never in memory.
        atoms = DumpFrameReader(lines, reading, frames).read(!wanted || frames == *wanted);
        problems.throw_if_any();
    }
    if (frames == 0) problems.give_up(1, "the file is empty");
    tell_of_frames(frames, reading.options, problems);
    if (lines.next_with_text()) problems.leave_out("other frames");
    sort_by_id(atoms, problems);
    return draft_of(std::move(atoms), reading);
}

} // namespace carom::formats
