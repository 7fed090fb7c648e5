#include "experiments/sweep/cluster.hpp"

#ifdef WARGAUGE_HAS_MPI
#include <mpi.h>
#endif

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <exception>
#include <thread>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// What Open MPI, MPICH and Slurm's srun tell their processes.
bool one_of_several() {
  constexpr std::array kCounts = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
  return std::ranges::any_of(kCounts, [](const char* name) {
    const char* count = std::getenv(name);
    return count != nullptr && parse_number(count).value_or(1) > 1;
  });
}

// MPI's own waits spin.
void pause() { std::this_thread::sleep_for(std::chrono::microseconds(500)); }

}  // namespace

void Cluster::greet(const std::string& bytes) {
  greeted_ = true;
  for (int rank = 1; rank < size_; ++rank) send(rank, bytes);
}

Cluster::Letter Cluster::wait() const {
  for (;; pause()) {
    if (std::optional<Letter> letter = poll()) return *std::move(letter);
  }
}

#ifdef WARGAUGE_HAS_MPI

// Starting MPI takes a good part of a second, so a lone process does without. Its errors end the whole job.
Cluster::Cluster() : joined_(one_of_several()) {
  if (!joined_) return;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  if (size_ == 1) {  // each process would play the whole sweep, into the same folder
    MPI_Finalize();
    throw InputError(
        "several processes were started, but MPI has not joined them. Use the mpirun of the MPI that "
        "wargauge was built with, or srun --mpi=pmix");
  }
  MPI_Comm neighbours = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
  MPI_Comm_size(neighbours, &on_this_machine_);
  MPI_Comm_free(&neighbours);
}

Cluster::~Cluster() {
  if (!joined_) return;
  // After an error in mid-conversation the others would never come to MPI_Finalize. Left without it, the
  // launcher ends them.
  if (std::uncaught_exceptions() > 0 && (rank_ > 0 || greeted_)) return;
  if (rank_ == 0 && !greeted_) greet("");
  MPI_Finalize();
}

void Cluster::send(int rank, const std::string& bytes) const {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, 0, MPI_COMM_WORLD, &request);
  for (int sent = 0; MPI_Request_get_status(request, &sent, MPI_STATUS_IGNORE) == MPI_SUCCESS && sent == 0;)
    pause();
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

std::optional<Cluster::Letter> Cluster::poll() const {
  int found = 0;
  MPI_Status status{};
  if (joined_) MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &status);
  if (found == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Letter letter{status.MPI_SOURCE, std::string(size, '\0')};
  MPI_Recv(letter.bytes.data(), size, MPI_BYTE, letter.sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return letter;
}

#else

Cluster::Cluster() {
  if (!one_of_several()) return;
  throw InputError(
      "this wargauge was built without MPI, so it cannot share a sweep. Install MPI (on Debian, "
      "libopenmpi-dev) and build it again");
}

Cluster::~Cluster() = default;

void Cluster::send(int /*rank*/, const std::string& /*bytes*/) const {}

std::optional<Cluster::Letter> Cluster::poll() const { return std::nullopt; }

#endif

}  // namespace wargauge
