#include "io/file_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "io/input_error.hpp"
#include "io/input_file.hpp"

namespace wargauge {
namespace {

// A process that was just killed takes a moment to let go.
int take(int file) {
  constexpr int kTries = 30;
  for (int tries = 1; flock(file, LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (errno != EWOULDBLOCK || tries == kTries) return errno;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return 0;
}

void sign(int file) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  const std::string owner = fmt::format(" (number {} on {})", getpid(), host.data());
  // It only adds to a message, so a failure is let pass.
  [[maybe_unused]] const bool signed_it =
      ftruncate(file, 0) == 0 && write(file, owner.data(), owner.size()) > 0;
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& path, const std::string& what)
    : file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  const int error = file_ < 0 ? errno : take(file_);
  if (error == 0) {
    sign(file_);
    return;
  }
  if (file_ >= 0) close(file_);
  if (error != EWOULDBLOCK)
    throw std::system_error(error, std::generic_category(), "cannot lock " + path.string());
  throw InputError(fmt::format(
      "{} is in use by another process{}. Wait for it to end, or choose another folder with --out", what,
      read_input(path, 1)));
}

FileLock::~FileLock() {
  [[maybe_unused]] const int emptied = ftruncate(file_, 0);
  close(file_);
}

}  // namespace wargauge
