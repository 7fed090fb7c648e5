// Prints the workbench's summary.csv. Usage: play_in_memory CAMPAIGNS BUILT-IN, or CAMPAIGNS RULE-FILE
// OTHER-FILE... The files are put in a folder that no disk has.
#include <iostream>

#include "io/input_file.hpp"
#include "workbench/workbench.hpp"

int main(int argc, char** argv) try {
  using namespace wargauge;
  const std::vector<std::string> words(argv, argv + argc);
  Registry registry = built_in_registry();
  const auto in_memory = [](const std::filesystem::path& path) { return "/in memory" / path.filename(); };
  const bool is_built_in = registry.rule_files.contains(words.at(2));
  std::map<std::filesystem::path, std::string> files;
  for (int i = 2; i < argc && !is_built_in; ++i) files[in_memory(words[i])] = read_input(words[i], 1);
  registry.files = files_in_memory(files);

  const std::string name = is_built_in ? words[2] : in_memory(words[2]).string();
  const workbench::Request request{
      .question = "download", .rules = {name}, .file = "csv", .campaigns = std::stoull(words[1])};
  workbench::Workbench(registry, {name}).answer(request, {}, [](const workbench::Message& message) {
    std::cout << (message.file ? message.file->text : write_message(message));
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
