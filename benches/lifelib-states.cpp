// Drives lifelib as a peer under rules with more states or a wider neighbourhood.
//
//   lifelib-states RULE RUNS_FILE SIDE GENERATIONS
//
// It runs the RLE runs in the file on a square torus, and prints the milliseconds that took and the population.

#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>

#include "upattern.h"

namespace {

constexpr int TILE_SIDE = 16;

template <int Planes> void run(int rule, const std::string &runs, int side, uint64_t generations) {
  std::vector<apg::bitworld> cells = apg::rle2vec(runs);
  cells.resize(Planes);
  const auto began = std::chrono::steady_clock::now();
  apg::upattern<apg::UTile<Planes, Planes>, TILE_SIDE> torus(side, side);
  torus.insertPattern(cells);
  torus.advance(rule, 0, generations);
  const int population = torus.totalPopulation();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - began;
  std::cout << time.count() << " " << population << "\n";
}

} // namespace

int main(int argc, char **argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() != 4 || apg::rule2int(arguments[0]) < 0) {
    std::cerr << "usage: lifelib-states g3b2s|g4b2s345|r5b34t45s34t58 RUNS_FILE SIDE GENERATIONS\n";
    return 2;
  }
  const std::string &name = arguments[0];
  std::ifstream file(arguments[1]);
  const std::string runs{std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()};
  // lifelib keeps three states in two planes of bits, and four in three.
  const auto run_rule = name == "g3b2s" ? run<2> : name == "g4b2s345" ? run<3> : run<1>;
  run_rule(apg::rule2int(name), runs, std::stoi(arguments[2]), std::stoull(arguments[3]));
}
