// What the lines of the section Atoms mean, which a data file need not say.
#pragma once

#include "formats/reading/draft.hpp"
#include "text/words.hpp"

namespace carom::formats {

struct AtomStyleClues {
    std::string_view comment; ///< Beside `Atoms`, where `write_data` names the style.
    Words first_atom;
    bool has_masses = false; ///< Whether the section Masses came before, which spheres never have.
    bool has_bond_types = false;
    Line line = no_line; ///< Of the first atom.
};

/// As a dump would name them. Warns of a guess, and gives up on a style whose atoms are no balls.
Words columns_of_atoms(const AtomStyleClues& clues, const Reading& reading);

} // namespace carom::formats
