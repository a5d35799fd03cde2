cmake_minimum_required(VERSION 3.22)
project(tour LANGUAGES CXX)

find_package(coppice REQUIRED COMPONENTS cli)

add_executable(tour tour.cpp)
target_link_libraries(tour PRIVATE coppice::cli)
