// A row for each lasting contact, with the force on its ball `a`.
#pragma once

#include "formats/reports/thing_cells.hpp"

namespace carom::formats {

template <int D> void write_contacts(std::ostream& out, const World<D>& world) {
    out << (D == 2 ? "kind,a,b,x,y,fx,fy\n" : "kind,a,b,x,y,z,fx,fy,fz\n");
    CsvRow row;
    for (const ContactForce<D>& contact : world.contacts()) {
        add_pair(row, contact.ball, contact.other);
        row.vector(contact.point, D).vector(contact.force, D).end(out);
    }
}

} // namespace carom::formats
