// The one way to define a kernel, ours or a user's. docs/library.md describes each member.
#pragma once

#include <coppice/kernels/declared_family.hpp>
#include <coppice/kernels/options.hpp>
#include <coppice/kernels/strategy.hpp>

#include <concepts>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace coppice {
namespace detail {

// The parts of Puzzle that need no instance type. They throw UserError for a mistake in a
// definition, such as a name that is taken.
void require_new_name(std::string_view what, const std::string& name, bool is_taken);
std::vector<Goal> goals_to_offer(const std::string& strategy, const std::vector<Goal>& wanted,
                                 bool can_serve(Goal), std::string_view hindrance);
void add_strategy(Kernel& kernel, Strategy strategy);
void set_options(Kernel& kernel, void make_rules());
void add_merge_rule(Kernel& kernel);
void add_default(Kernel& kernel, std::string_view strategy);
void add_family(Kernel& kernel, Family family, const std::vector<AnyParameter>& parameters,
                std::optional<std::vector<Settings>> small_sizes);
void set_judge(Kernel& kernel, Judge judge, bool wants_first);
void set_plain_reader(Kernel& kernel, std::function<Instance(const std::string&)> read);
void require_an_instance(std::size_t count, const std::string& source);
[[noreturn]] void throw_wrong_instance_type();

}  // namespace detail

// What the kernel's real judge gives a program, and what it takes for an answer.
template <std::copy_constructible Instance>
struct JudgeSpec {
    // Whether an instance is within the judge's limits.
    std::function<bool(const Instance&)> allows;

    // One round of inputs: every size, the extremes, and answers near 0.
    std::function<std::vector<Instance>(Random&)> tests;

    bool solvable = false;     // it gives only instances that have a solution
    bool wants_first = false;  // it accepts only the `first` solution
};

// Adds to one kernel of a Registry, which must outlive it.
template <std::copy_constructible Instance>
class Puzzle {
    template <class Out, class... Rest>
    using Function = std::function<Out(const Instance&, Rest...)>;

public:
    // `P` is made from the instance before each search. The first strategy is the baseline. It
    // offers the `Goals`, and only those are compiled; with none, it offers all that `P` can serve.
    // `goals` narrows that further while the program runs.
    template <detail::ProblemFrom<Instance> P, Goal... Goals>
    Puzzle& strategy(std::string name, std::string idea,
                     const std::vector<Goal>& goals = {Goals...}) {
        constexpr std::string_view hindrance = detail::hindrance_in<P>();
        std::vector<Goal> offered =
            detail::goals_to_offer(name, goals, detail::can_serve<P>, hindrance);
        strategy(std::move(name), std::move(idea), std::move(offered),
                 [](const Instance& instance, const SearchRequest& request) {
                     return request.tree<P, Goals...>(instance);
                 });
        kernel().strategies.back().hindrance = hindrance;
        kernel().strategies.back().facts = detail::facts_of<P>();
        if constexpr (requires { requires std::default_initializable<typename P::Rules>; }) {
            rules<typename P::Rules>();
        }
        if constexpr (detail::HasMergeKey<P>) merges();
        if constexpr (detail::HasRealObjective<P>) kernel().has_real_objective = true;
        return *this;
    }

    // A strategy that picks its problem by the goal or by the instance.
    Puzzle& strategy(std::string name, std::string idea, std::vector<Goal> goals,
                     Function<SearchTree, const SearchRequest&> choose) {
        auto prepare = [choose = std::move(choose)](const detail::Instance& instance, Goal goal,
                                                    const detail::OnSolution& on_solution) {
            return choose(unwrap(instance), {goal, on_solution});
        };
        detail::add_strategy(
            kernel(), {std::move(name), std::move(idea), std::move(goals), std::move(prepare)});
        return *this;
    }

    // Declares the rules and options of the strategy that was added last. `strategy<P>` does this
    // itself for `P::Rules`.
    template <std::default_initializable Rules>
    Puzzle& rules() {
        detail::set_options(kernel(), [] { static_cast<void>(Rules()); });
        return *this;
    }

    // Gives that strategy the rule `merge`. `strategy<P>` does this itself if `P` has a key.
    Puzzle& merges() {
        detail::add_merge_rule(kernel());
        return *this;
    }

    // Makes it the default for every goal that it offers, replacing any earlier default.
    Puzzle& default_strategy(std::string_view name) {
        detail::add_default(kernel(), name);
        return *this;
    }

    // Promises that every strategy finds the same `first`.
    Puzzle& same_first() {
        kernel().has_one_first = true;
        return *this;
    }

    Puzzle& family(FamilySpec<Instance> spec) {
        detail::add_family(kernel(),
                           {std::move(spec.name), std::move(spec.summary), /*parameters=*/{},
                            std::move(spec.generate), std::move(spec.validate), spec.solvable,
                            /*small_sizes=*/{}},
                           spec.parameters, std::move(spec.small_sizes));
        return *this;
    }

    Puzzle& family(const std::string& name, const std::vector<IntegerParameter>& parameters,
                   std::function<Instance(const Parameters&, Random&)> generate) {
        return family({.name = name,
                       .parameters = {parameters.begin(), parameters.end()},
                       .generate = std::move(generate)});
    }

    // The instance's own members declare the parameters. A random one is made from a `Random&`.
    Puzzle& family(const std::string& name) requires detail::DeclaresParameters<Instance> {
        const auto make = [](Random& random) -> detail::Instance {
            if constexpr (detail::IsDrawn<Instance>) {
                return Instance(random);
            } else {
                return Instance();
            }
        };
        detail::add_declared_family(kernel(), name, make);
        return *this;
    }

    // `read` gets the text without its comment lines, and throws if that is not an instance.
    Puzzle& format(std::function<Instance(const std::string&)> read, Function<std::string> write) {
        detail::set_plain_reader(kernel(), std::move(read));
        kernel().write = erased(std::move(write));
        return *this;
    }

    // `read` gets the whole text, and the name of its source to start an error's message with.
    Puzzle& format(std::function<std::vector<Instance>(std::string_view, const std::string&)> read,
                   Function<std::string> write) {
        kernel().read = [read = std::move(read)](std::string_view text, const std::string& source) {
            std::vector<Instance> all = read(text, source);
            detail::require_an_instance(all.size(), source);
            return wrap(std::move(all));
        };
        kernel().write = erased(std::move(write));
        return *this;
    }

    // Tells a line that is a comment by its first word. Such a line need not be UTF-8.
    Puzzle& comments(std::function<bool(std::string_view)> is_comment) {
        kernel().is_comment = std::move(is_comment);
        return *this;
    }

    // `as_text` gets a file's bytes and the name of its source. It turns them into text if they are
    // in the binary format, and otherwise returns them.
    Puzzle& binary_format(std::function<std::string(std::string, const std::string&)> as_text) {
        kernel().binary_as_text = std::move(as_text);
        return *this;
    }

    // `read` gives nothing for the answer `no_solution`, and throws for text that is not an answer.
    Puzzle& answer_format(Function<std::optional<Solution>, std::string_view> read,
                          Function<std::string, const Solution&> write,
                          std::string_view no_solution = detail::default_no_solution) {
        kernel().read_solution = erased(std::move(read));
        kernel().write_solution = erased(std::move(write));
        kernel().no_solution = std::string(no_solution);
        return *this;
    }

    // `fault` says why a solution is invalid, or gives nothing for a valid one.
    Puzzle& verifier(Function<std::optional<std::string>, Goal, const Solution&> fault) {
        kernel().verify = erased(std::move(fault));
        return *this;
    }

    Puzzle& verifier(Function<bool, const Solution&> accepts) {
        return verifier([accepts = std::move(accepts)](const Instance& instance, Goal /*goal*/,
                                                       const Solution& solution) -> detail::Fault {
            if (accepts(instance, solution)) return std::nullopt;
            return "it is not a valid solution";
        });
    }

    // A solution's objective, computed independently of the strategies, to check what `best`
    // claims.
    template <std::invocable<const Instance&, const Solution&> Worth>
    Puzzle& objective(Worth worth) {
        kernel().objective = erased(Function<ObjectiveValue, const Solution&>(std::move(worth)));
        kernel().has_real_objective |=
            detail::Real<std::invoke_result_t<Worth, const Instance&, const Solution&>>;
        return *this;
    }

    Puzzle& judge(JudgeSpec<Instance> spec) {
        detail::Judge erased_judge{.solvable = spec.solvable};
        if (spec.allows) erased_judge.allows = erased(std::move(spec.allows));
        if (spec.tests) {
            erased_judge.tests = [tests = std::move(spec.tests)](Random& random) {
                return wrap(tests(random));
            };
        }
        detail::set_judge(kernel(), std::move(erased_judge), spec.wants_first);
        return *this;
    }

    // `simpler` gives the instances that are one step simpler, the largest simplification first.
    Puzzle& shrinker(Function<std::vector<Instance>> simpler) {
        kernel().simpler = [simpler = std::move(simpler)](const detail::Instance& instance) {
            return wrap(simpler(unwrap(instance)));
        };
        return *this;
    }

private:
    friend class Registry;

    Puzzle(std::vector<detail::Kernel>& kernels, std::size_t position)
        : kernels_(&kernels), position_(position) {}

    detail::Kernel& kernel() { return (*kernels_)[position_]; }

    static std::vector<detail::Instance> wrap(std::vector<Instance> all) {
        return std::vector<detail::Instance>(std::move_iterator(all.begin()),
                                             std::move_iterator(all.end()));
    }

    static const Instance& unwrap(const detail::Instance& instance) {
        if (const Instance* typed = std::any_cast<Instance>(&instance)) return *typed;
        detail::throw_wrong_instance_type();
    }

    template <class Out, class... Rest>
    static auto erased(Function<Out, Rest...> function) {
        return [function = std::move(function)](const detail::Instance& instance, Rest... rest) {
            return function(unwrap(instance), rest...);
        };
    }

    // Not a pointer to the kernel, which moves when another is added.
    std::vector<detail::Kernel>* kernels_;
    std::size_t position_;
};

}  // namespace coppice
