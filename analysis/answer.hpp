#pragma once

#include <string>
#include <vector>

namespace wargauge {

// In plain words.
struct Answer {
  std::string conclusion;
  std::vector<std::string> evidence;  // paragraphs
};

}  // namespace wargauge
