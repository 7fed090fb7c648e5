// A Page as text, fitted to the terminal.
#pragma once

#include "report/page.hpp"

namespace wargauge::cli {

// Its title says what --set changed. Its charts and files are left out.
std::string draw(const Page& page, const std::vector<std::string>& overrides = {});

// Its conclusions, its brief table and the next step, with as much of the evidence as leaves room for
// `ending` and a prompt on a screen so high.
std::string draw_briefly(const Page& page, const std::vector<std::string>& overrides,
                         const std::string& ending, std::size_t height);

std::string draw(const Table& table, std::string_view indent = "");
std::string title(const std::string& name, const std::vector<std::string>& overrides);
std::string paragraph(std::string_view text, std::string_view indent = "");
std::string notes(const std::vector<std::string>& texts);

}  // namespace wargauge::cli
