// The parts of the model that have no list of fields. Only here are enumerations spelt out.
#pragma once

#include <coppice/base/json.hpp>
#include <coppice/results/model/run.hpp>

namespace coppice {

void write_json(JsonWriter out, Goal goal);
void read_json(const JsonReader& in, Goal& goal);

void write_json(JsonWriter out, results::RecordStatus status);
void read_json(const JsonReader& in, results::RecordStatus& status);

void write_json(JsonWriter out, results::Voucher voucher);
void read_json(const JsonReader& in, results::Voucher& voucher);

void write_json(JsonWriter out, results::TimedAs timed);
void read_json(const JsonReader& in, results::TimedAs& timed);

void write_json(JsonWriter out, const results::Method& method);
void read_json(const JsonReader& in, results::Method& method);

}  // namespace coppice
