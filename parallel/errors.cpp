#include <coppice/parallel/errors.hpp>

#include <new>

namespace coppice::detail {

TooLarge too_many_solutions(int bits) {
    return TooLarge("there are more than 2^" + std::to_string(bits) +
                    " - 1 solutions, too many to count" + (bits == 64 ? ": use count_wide" : ""));
}

std::string message_of(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& thrown) {
        return thrown.what();
    } catch (...) {
        return "an exception that is not a std::exception";
    }
}

void rethrow_blaming(const std::string& culprit) {
    try {
        throw;
    } catch (const BadRequest&) {
        throw;
    } catch (const TooLarge&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const Blamed&) {
        throw;
    } catch (...) {
        throw Blamed(culprit, std::current_exception());
    }
}

}  // namespace coppice::detail
