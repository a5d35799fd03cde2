// The parts of the model that have no list of fields. Only here are enumerations spelt out.
#pragma once

#include <coppice/base/json.hpp>
#include <coppice/results/model/run.hpp>

namespace coppice {

// Past 2^64 - 1 it is a string of digits, since most readers of JSON would round it.
void write_json(JsonWriter out, WideCount count);
void read_json(const JsonReader& in, WideCount& count);

void write_json(JsonWriter out, const ObjectiveValue& objective);
void read_json(const JsonReader& in, ObjectiveValue& objective);

void write_json(JsonWriter out, const Pass& pass);
void read_json(const JsonReader& in, Pass& pass);

void write_json(JsonWriter out, const results::KnownAnswer& known);
void read_json(const JsonReader& in, results::KnownAnswer& known);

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
