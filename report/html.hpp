#pragma once

#include "report/page.hpp"

namespace wargauge {

constexpr const char* kReportName = "report.html";

// The pages that are built from web/. The build generates these functions.
std::string_view report_html();  // with @CONTENT@ where the results go
std::string_view workbench_html();

// The page as one file. It ends with the rules and the command, from among the `record`, and its assumptions.
std::string write_report(Page page, const std::vector<OutputFile>& record);

}  // namespace wargauge
