#pragma once

#include <boost/algorithm/string/replace.hpp>

#include "io/text.hpp"
#include "sim/system.hpp"

namespace wargauge {

// What is said of a designer's number that has no doc.
constexpr const char* kUndocumentedNumber = "One of your own numbers";

// For a measure of the designer's. The verdict states the first three, in their own words.
inline void add_own_measure(Shape& shape, Measure measure) {
  constexpr std::size_t kMostHighlights = 3;
  std::string words = first_sentence(measure.sentence);
  boost::algorithm::replace_all(words, "{", "{{");  // so that they stay text in a format
  boost::algorithm::replace_all(words, "}", "}}");
  if (shape.highlights.size() < kMostHighlights)
    shape.highlights.push_back({static_cast<int>(shape.measures.size()), words + ": {}"});
  shape.measures.push_back(std::move(measure));
}

}  // namespace wargauge
