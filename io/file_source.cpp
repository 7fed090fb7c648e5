#include "io/file_source.hpp"

#include <fmt/format.h>

#include <mutex>

#include "io/input_error.hpp"
#include "io/input_file.hpp"

namespace wargauge {
namespace {

std::shared_ptr<const InputFile> holding(const std::filesystem::path& path, std::string contents) {
  const std::uint32_t checksum = checksum_of(contents);
  return std::make_shared<InputFile>(
      InputFile{.path = path, .contents = std::move(contents), .checksum = checksum});
}

std::shared_ptr<const InputFile> unread(const std::filesystem::path& path, const std::string& cause,
                                        bool is_absent) {
  return std::make_shared<InputFile>(
      InputFile{path, std::nullopt, fmt::format("cannot read {}: {}", path.string(), cause), is_absent});
}

}  // namespace

const std::string& InputFile::bytes() const {
  if (!contents) throw InputError(failure);
  return *contents;
}

std::shared_ptr<const InputFile> file_on_disk(const std::filesystem::path& path, std::uintmax_t limit_mb) {
  try {
    return holding(path, read_input(path, limit_mb));
  } catch (const InputError& error) {
    std::error_code unknown;
    return std::make_shared<InputFile>(
        InputFile{path, std::nullopt, error.what(), !is_regular_file(path, unknown), hint_at_missing(path)});
  }
}

FileSource files_in_memory(const std::map<std::filesystem::path, std::string>& files) {
  const auto kept = std::make_shared<std::map<std::filesystem::path, std::string>>();
  for (const auto& [path, contents] : files) (*kept)[regular_form(path)] = contents;
  return [kept](const std::filesystem::path& path, std::uintmax_t limit_mb) {
    const auto found = kept->find(regular_form(path));
    if (found == kept->end()) return unread(path, "it is not among the files that were given", true);
    if (found->second.size() > (limit_mb << 20U))
      return unread(path, fmt::format("it is over the limit of {} MB", limit_mb), false);
    return holding(path, found->second);
  };
}

FileSource read_once(FileSource source) {
  struct Read {
    std::mutex mutex;
    std::map<std::pair<std::filesystem::path, std::uintmax_t>, std::shared_ptr<const InputFile>> files;
  };
  return [source = std::move(source), read = std::make_shared<Read>()](const std::filesystem::path& path,
                                                                       std::uintmax_t limit_mb) {
    const std::scoped_lock lock(read->mutex);
    std::shared_ptr<const InputFile>& file = read->files[{path, limit_mb}];
    if (!file) file = source(path, limit_mb);
    return file;
  };
}

FileSource addressed_to(Audience audience, FileSource source) {
  return [audience, source = std::move(source)](const std::filesystem::path& path, std::uintmax_t limit_mb) {
    std::shared_ptr<const InputFile> file = source(path, limit_mb);
    if (file->audience == audience) return file;
    const auto copy = std::make_shared<InputFile>(*file);
    copy->audience = audience;
    return std::shared_ptr<const InputFile>(copy);
  };
}

}  // namespace wargauge
