// The lines of atoms, in a dump or a data file.
#pragma once

#include "formats/lammps/atoms.hpp"
#include "text/number_reader.hpp"
#include "text/words.hpp"

#include <map>

namespace carom::formats {

/// Gives up unless `word` is a finite number. `what` names it for the message.
double read_lammps_number(std::string_view word, std::string_view what, Line line,
                          const Problems& problems);

class AtomRows {
public:
    /// `headings` are names of LAMMPS's `dump custom`. Gives up if they do not describe balls.
    AtomRows(const Words& headings, Line line, const Reading& reading);

    [[nodiscard]] bool has(std::string_view heading) const { return places_.contains(heading); }
    [[nodiscard]] std::size_t column_count() const { return column_count_; }

    /// Adds an atom, or a problem. `atoms` has its box.
    void add(std::span<const std::string_view> words, Line line, Atoms& atoms);

private:
    /// The place of a column in a line, and its heading. No place if the file lacks it.
    using Place = std::optional<std::pair<std::size_t, std::string>>;

    [[nodiscard]] Place first_of(std::initializer_list<std::string> headings) const;
    void warn_of_unknown(const Words& headings);
    std::uint32_t type_of(std::string_view word, Line line, Atoms& atoms);

    Problems* problems_;
    std::size_t column_count_;
    std::map<std::string, std::size_t, std::less<>> places_;
    std::array<Place, 3> position_, velocity_, angular_velocity_, image_;
    std::array<Place, 4> orientation_;
    Place id_, type_, size_, weight_, inertia_;
    std::map<std::string, std::uint32_t, std::less<>> types_;
};

} // namespace carom::formats
