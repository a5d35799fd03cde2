cmake_minimum_required(VERSION 3.22)
project(partitions LANGUAGES CXX)

find_package(coppice REQUIRED COMPONENTS cli)

add_executable(partitions partitions.cpp)
target_link_libraries(partitions PRIVATE coppice::cli)
