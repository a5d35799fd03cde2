// Typed reading of TOML, where every complaint names the line and the key.
#pragma once

#include <coppice/base/error.hpp>

#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace coppice::bench {

class Field {
public:
    // With no `source`, the key came from the option of the same name.
    Field(const toml::node& node, std::string key, std::optional<std::string> source)
        : node_(&node), key_(std::move(key)), source_(std::move(source)) {}

    const std::string& key() const { return key_; }

    [[noreturn]] void refuse(const std::string& why) const;

    // Runs `read`, and puts this field's place in front of what it refuses.
    template <std::invocable Read>
    decltype(auto) blame(Read&& read) const {
        try {
            return read();
        } catch (const Placed&) {
            throw;
        } catch (const std::invalid_argument& error) {
            refuse(error.what());
        }
    }

    std::string string() const;
    std::string name() const;    // a string fit for a table: not empty, short, on one line
    std::string scalar() const;  // a string, number or boolean, as an option would spell it

    std::optional<bool> boolean() const { return node_->value_exact<bool>(); }

    // A list's elements. A lone value counts as a list of one.
    std::vector<Field> items() const;

    // Reads each item, of which there must be some, and drops repeats.
    template <std::invocable<const Field&> Read>
    auto distinct(Read&& read) const {
        std::vector<decltype(read(*this))> values;
        const std::vector<Field> all = items();
        if (all.empty()) refuse("the list is empty; give a value, or leave the key out");
        for (const Field& item : all) {
            auto value = item.blame([&] { return read(item); });
            if (std::ranges::find(values, value) == values.end())
                values.push_back(std::move(value));
        }
        return values;
    }

    // These need a table.
    std::vector<Field> members() const;
    std::optional<Field> find(const std::string& key) const;
    Field require(const std::string& key) const;
    void allow_only(const std::vector<std::string>& keys) const;

private:
    struct Placed : UserError {
        using UserError::UserError;
    };

    const toml::table& table() const;
    [[noreturn]] void refuse_type(const std::string& expected) const;

    const toml::node* node_;
    std::string key_;
    std::optional<std::string> source_;
    std::string table_key_;  // if it is a member of a table
};

// Throws UserError for bad syntax, and for a text too large or too deep.
toml::table parse_toml(const std::string& text, const std::string& source);

}  // namespace coppice::bench
