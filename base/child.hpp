// One child process: its start, its streams and its end. subprocess.hpp enforces its limits.
#pragma once

#include <coppice/base/descriptor.hpp>
#include <coppice/base/subprocess.hpp>

#include <future>

namespace coppice {

// From a child to this process. A file would not do: opening /dev/stdout again would empty it.
class Pipe {
public:
    Pipe();

    int writing_end() const { return writing_end_.number(); }
    void close_writing_end() { writing_end_.reset(); }

    // Appends what is there, without waiting, and gives its size.
    std::size_t read_into(std::string& text) const;
    bool has_writer() const;

private:
    Descriptor reading_end_;
    Descriptor writing_end_;
};

class Child {
public:
    explicit Child(const Launch& launch);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    const Pipe& output() const { return output_; }
    const Pipe& errors() const { return errors_; }

    std::chrono::nanoseconds age() const { return std::chrono::steady_clock::now() - started_; }
    bool has_left_fork() const { return !exec_error_.has_writer(); }
    bool ends_within(std::chrono::milliseconds patience) const;
    void ask_to_end(std::chrono::milliseconds grace) const;
    void ask_group_to_end() const;
    bool may_print() const { return output_.has_writer() || errors_.has_writer(); }

    // Kills its process group, and fills in how it ended and what it used. Throws
    // std::system_error if its exec failed.
    void reap(Exit& exit);

private:
    std::chrono::nanoseconds wait_for_end();

    const Launch& launch_;
    Pipe output_;
    Pipe errors_;
    Pipe exec_error_;
    std::chrono::steady_clock::time_point started_;
    pid_t pid_ = 0;
    bool was_suspended_ = false;  // written by the thread behind `lifetime_`
    std::future<std::chrono::nanoseconds> lifetime_;
};

}  // namespace coppice
