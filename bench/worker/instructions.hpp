// Counts the instructions of one call, on one thread, in user mode only.
#pragma once

#include <coppice/base/subprocess.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace coppice::bench {

enum class InstructionCounter { hardware, valgrind };

inline constexpr std::array counter_names{"hardware", "valgrind"};
inline std::string_view name_of(InstructionCounter counter) {
    return counter_names[static_cast<int>(counter)];
}

// Throws UserError if this machine has neither.
InstructionCounter best_instruction_counter();

// A worker's side. Under valgrind it gives none: only the parent can read the count.
std::optional<std::uint64_t> count_instructions(InstructionCounter counter,
                                                const std::function<void()>& work);

// The parent's side. The count is 0 if valgrind never saw the call.
Launch under_valgrind(Launch worker, const std::filesystem::path& profile);
std::uint64_t instructions_in(const std::filesystem::path& profile);

}  // namespace coppice::bench
