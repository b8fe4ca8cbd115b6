// The part that all formats with a row for each ball share.
#pragma once

#include "formats/reading/columns.hpp"
#include "formats/reading/draft.hpp"
#include "formats/reading/elements.hpp"
#include "text/limits.hpp"
#include "text/number_reader.hpp"

#include <deque>
#include <span>

namespace carom::formats {

/// In XYZ every ball has a colour or none does, so this blue, which no 8 bits give, means none.
inline constexpr std::array<double, 3> no_color{0.24, 0.55, 0.99};

/// And where a ball has no restitution of its own, or the like, XYZ has this.
inline constexpr std::string_view no_number = "nan";

/// What the writer of a file does in a way of its own.
struct Dialect {
    /// Turns a cell of one of the `naming_columns` into its text.
    std::string (*decode_name)(std::string_view column, std::string_view cell) = nullptr;
    /// ASE keeps `masses` and `momenta` up to date, and only copies `mass` and the velocities.
    bool is_ase = false;
};

/// Keeps only the numbers until the last row, because all of them decide the dimensions, the scale
/// of the colours and the decimal mark.
class BallRows {
public:
    /// Gives up if the columns, which the file names on `line`, do not describe balls.
    BallRows(Columns columns, Line line, const Reading& reading, Dialect dialect = {});

    /// Cells that are missing count as empty.
    void add(std::span<const std::string_view> cells, Line line);
    void remove_last();
    void clear();

    [[nodiscard]] std::size_t size() const { return lines_.size(); }
    [[nodiscard]] const Columns& columns() const { return columns_; }
    [[nodiscard]] bool has(std::string_view name) const { return slot_of(name) != no_slot; }
    /// NaN if the cell is empty or there is no such column.
    [[nodiscard]] double value(std::size_t row, std::string_view name) const;
    /// The same in two steps, for a loop over the rows.
    [[nodiscard]] std::size_t slot_of(std::string_view name) const;
    [[nodiscard]] double at(std::size_t row, std::size_t slot) const;
    /// By the atomic number, or else by the species. Null if they give none.
    [[nodiscard]] const Element* element(std::size_t row) const;
    [[nodiscard]] const Dialect& dialect() const { return dialect_; }
    [[nodiscard]] const Labels& labels() const { return labels_; }
    [[nodiscard]] const DecimalMarks& decimal_marks() const { return marks_; }
    /// Whether every ball lies in the plane z = 0, and stays there.
    [[nodiscard]] bool flat() const;
    /// Of the column, or 0 if nothing in it is above that.
    [[nodiscard]] double largest(std::string_view name) const;

    /// `full_channel` is the value of full red. If absent it is 1, or 255 if any is above 1.
    template <int D>
    Draft finish(const SceneSettings<D>& settings, std::optional<double> full_channel = {}) &&;

private:
    static constexpr std::size_t no_slot = limit::columns;

    /// Nothing if the cell is bad.
    std::optional<double> read_value(const Column& column, std::string_view cell, Line line);
    std::optional<Color> read_color(std::string_view cell);
    std::string read_name(std::span<const std::string_view> cells);
    void note(Line line, const std::string& cause);
    template <int D> void fill_fields(PackedBalls<D>& balls) const;
    void name_by_atomic_number();
    void fill_colors(std::optional<double> full_channel);

    Columns columns_;
    Dialect dialect_;
    const LoadOptions* options_;
    Problems* problems_;
    Words slots_;                        ///< The columns that `values_` has for each row.
    std::deque<double> values_;          ///< Unlike a vector, it never needs its memory twice.
    std::vector<std::size_t> naming_;    ///< The places of the `naming_columns`, in their order.
    std::deque<const Element*> species_; ///< Only where the masses are missing.
    std::vector<Line> lines_;
    Labels labels_;
    DecimalMarks marks_;
};

} // namespace carom::formats
