#include <coppice/bench/suite/built_in.hpp>
#include <coppice/cli/run_cli.hpp>
#include <coppice/generators/magic_star.hpp>
#include <coppice/generators/princesses.hpp>
#include <coppice/generators/queens.hpp>
#include <coppice/generators/quento.hpp>
#include <coppice/generators/sign_matrix.hpp>
#include <coppice/generators/uts.hpp>
#include <coppice/kernels/magic_star/instance.hpp>
#include <coppice/kernels/magic_star/kernel.hpp>
#include <coppice/kernels/princesses/instance.hpp>
#include <coppice/kernels/princesses/kernel.hpp>
#include <coppice/kernels/queens/instance.hpp>
#include <coppice/kernels/queens/kernel.hpp>
#include <coppice/kernels/quento/instance.hpp>
#include <coppice/kernels/quento/kernel.hpp>
#include <coppice/kernels/sign_matrix/instance.hpp>
#include <coppice/kernels/sign_matrix/kernel.hpp>
#include <coppice/kernels/uts/instance.hpp>
#include <coppice/kernels/uts/kernel.hpp>

namespace coppice {

Registry built_in_registry() {
    detail::Catalogue all{.suites = bench::built_in_suites()};
    all.add(typeid(magic_star::Instance), magic_star::kernel(), magic_star::families());
    all.add(typeid(sign_matrix::Instance), sign_matrix::kernel(), sign_matrix::families());
    all.add(typeid(quento::Instance), quento::kernel(), quento::families());
    all.add(typeid(princesses::Instance), princesses::kernel(), princesses::families());
    all.add(typeid(queens::Instance), queens::kernel(), queens::families());
    all.add(typeid(uts::Instance), uts::kernel(), uts::families());
    return Registry(std::move(all));
}

}  // namespace coppice
