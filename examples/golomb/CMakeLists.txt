cmake_minimum_required(VERSION 3.22)
project(golomb LANGUAGES CXX)

find_package(coppice REQUIRED COMPONENTS cli)

add_executable(golomb main.cpp)
target_link_libraries(golomb PRIVATE coppice::cli)
