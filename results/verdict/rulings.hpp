// Notes the judge's rulings beside the measurements, which they never change.
#pragma once

#include <coppice/results/verdict/judge.hpp>

namespace coppice::results {

// Of a measurement that makes a claim. It takes the place of any earlier ruling.
void note_ruling(Measurement& measured, const Ruling& ruling);

// Rules on every record and reference, case by case.
void rule_on(Run& run);

// A crash, a wrong answer or a dispute.
bool has_findings(const Run& run);

}  // namespace coppice::results
