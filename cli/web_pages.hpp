// The pages that are built from web/. The build generates these functions.
#pragma once

#include <string_view>

namespace wargauge::cli {

std::string_view report_html();  // with @CONTENT@ where the results go
std::string_view workbench_html();

}  // namespace wargauge::cli
