// invalid-pointer: a kernel follows a pointer to host memory, to freed memory, or to nothing.
#include <fmt/format.h>

#include "checkers/checker.hpp"
#include "checkers/stray.hpp"

namespace memlab::sim {
namespace {

constexpr Word kNearNull = Word{1} << 20;

class PointerChecker : public Checker {
 public:
  using Checker::Checker;

  void strayed(const Access& access, Word address) override {
    const Intended intended = intended_target(launch(), machine.memory, access, address);
    if (intended.is_overrun(access) || window::peer_of(address) > launch().shape.cluster.volume())
      return;
    faults.add(FaultKind::kInvalidPointer, &access.op, nullptr,
               [&] { return describe(access, intended.region, address); });
  }

 private:
  [[nodiscard]] Fault describe(const Access& access, const Region* region, Word address) const {
    const std::string& name = launch().kernel.site_of(access.op).origins[access.input].name;
    const auto through = [&](const std::string& which) {
      return fmt::format("A thread {} through {}, which {}.", verb(access.kind),
                         name.empty() ? "a pointer" : name, which);
    };
    Fault fault{.witnesses = {by(access, first_lane(access.lanes))}};
    if (region != nullptr && region->freed) {
      fault.message = through("points to freed memory");
      fault.witnesses.push_back(host_witness(region->freed_at, "freed here"));
      fault.why = "The memory may already belong to another allocation.";
      fault.fix = "Free it after the last launch that uses it.";
    } else if (region != nullptr) {
      fault.message = through("points to constant memory");
      fault.why = "Kernels can only read constant memory.";
      fault.fix =
          "Declare the variable __device__, or write it from the host with hipMemcpyToSymbol.";
    } else if (address < kNearNull) {
      fault.message = through("is null");
      fault.why = "Nothing lives at that address.";
      fault.fix = "Allocate it with hipMalloc before the launch, and check that call's result.";
    } else {
      fault.message = through("does not point to device memory");
      fault.why =
          "A kernel cannot reach the host's ordinary memory, such as a std::vector or a local "
          "variable.";
      fault.fix =
          "Allocate with hipMalloc, copy the data over with hipMemcpy, and pass that pointer. "
          "For a __device__ variable, pass what hipGetSymbolAddress gives. If it is a device "
          "pointer already, check that it was set and how it was indexed.";
    }
    return fault;
  }
};

}  // namespace

std::unique_ptr<Checker> make_pointer_checker(const CheckerContext& context) {
  return std::make_unique<PointerChecker>(context);
}

}  // namespace memlab::sim
