#include "sim/story.hpp"

#include <sstream>

namespace wargauge {

std::string Story::Frame::text() const {
  std::string all = title + '\n';
  for (const std::string& line : lines) all += line + '\n';
  return all;
}

std::string Story::text() const {
  std::string all;
  for (const Frame& frame : frames) all += (all.empty() || frame.runs_on ? "" : "\n") + frame.text();
  return all;
}

Story story_in_text(const std::string& text) {
  Story story;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::vector<std::string>* last = story.frames.empty() ? nullptr : &story.frames.back().lines;
    const bool follows_gap = last != nullptr && !last->empty() && last->back().empty();
    if (last != nullptr && (!follows_gap || line.empty() || line.starts_with(' '))) {
      last->push_back(line);
      continue;
    }
    if (follows_gap) last->pop_back();
    story.frames.push_back({line});
  }
  return story;
}

}  // namespace wargauge
