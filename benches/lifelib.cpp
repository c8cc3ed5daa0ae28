// Drives lifelib as a peer, and prints the milliseconds that the work took.
//
//   lifelib soups RULE SEED COUNT SYMMETRY  takes the census of Catagolue's soups
//   lifelib hashlife RULE FILE GENERATIONS  runs a macrocell file on its HashLife
//   lifelib tiles RULE FILE GENERATIONS     runs it on its tiles
//   lifelib torus RULE FILE GENERATIONS     runs it on a torus of tiles
//
// It takes a soup to have settled when its population repeats, and any five cells for a glider or a boat by their
// envelope. So it is a peer for speed, and no oracle.

#include <chrono>
#include <iostream>
#include <sstream>

#include "classifier.h"
#include "incubator.h"
#include "pattern2.h"
#include "soup/hashsoup.h"
#include "upattern.h"

namespace {

// The tall tiles need AVX-512, and run only B3/S23.
constexpr int TILE_WIDTH = 28;
constexpr int SHORT_TILE = 28;
#ifdef __AVX512F__
constexpr int LIFE_TILE = 44;
#else
constexpr int LIFE_TILE = SHORT_TILE;
#endif
template <int Height> using Tiles = apg::upattern<apg::VTile<Height>, TILE_WIDTH, Height>;
using Counts = std::map<std::string, int64_t>;

// lifelib's number for AVX2.
constexpr uint32_t AVX2 = 10;

constexpr int TORUS_SIDE = 1024;
constexpr int TREE_MEGABYTES = 1000;

// Gliders are taken out as they leave in any of the four directions.
constexpr int ALL_DIRECTIONS = 15;

// The population is compared at a multiple of the common periods, and must be the same so many times in a row.
constexpr int STRIDE = 12;
constexpr int STEADY_STRIDES = 15;
constexpr int MOST_STRIDES = 3000;

// Returns whether the population came to repeat.
template <int Height> bool run_until_steady(Tiles<Height> &tiles, int rule) {
  int population = -1;
  int steady_strides = 0;
  for (int stride = 0; stride < MOST_STRIDES; stride++) {
    tiles.advance(rule, 0, STRIDE);
    const int next = tiles.totalPopulation();
    steady_strides = next == population ? steady_strides + 1 : 0;
    population = next;
    if (steady_strides == STEADY_STRIDES) {
      return true;
    }
  }
  return false;
}

// Returns whether every part was an object.
template <int Height>
bool count_objects(Tiles<Height> &tiles, apg::classifier &classifier, int envelope_generations, Counts &totals) {
  tiles.clearHistory();
  tiles.decache();
  tiles.advance(apg::rule2int(classifier.rule), 1, envelope_generations);
  apg::incubator<56, 2 * Height> incubator;
  apg::copycells(&tiles, &incubator);
  Counts counts{{"xq4_153", tiles.glider_count}};
  classifier.deeppurge(counts, incubator, nullptr, true, true);
  if (counts.count("PATHOLOGICAL") > 0) {
    return false;
  }
  for (const auto &object : counts) {
    totals[object.first] += object.second;
  }
  return true;
}

template <int Height>
void search(apg::classifier &classifier, const std::string &seed, uint64_t soups, const std::string &symmetry) {
  const int rule = apg::rule2int(classifier.rule);
  Counts totals;
  for (uint64_t number = 0; number < soups; number++) {
    Tiles<Height> tiles;
    tiles.extremal_mask = ALL_DIRECTIONS;
    auto soup = apg::hashsoup(seed + std::to_string(number), symmetry);
    tiles.insertPattern(soup);
    for (const int envelope_generations : {6, 60, 600}) {
      if (!run_until_steady(tiles, rule) || count_objects(tiles, classifier, envelope_generations, totals)) {
        break;
      }
    }
  }
  std::cerr << totals["xs4_33"] << " blocks\n";
}

template <typename Work> double milliseconds(Work work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

template <int Height> double time_plane(apg::pattern soup, const std::string &rule, uint64_t generations) {
  std::vector<apg::bitworld> cells{soup.flatlayer(0)};
  return milliseconds([&] {
    Tiles<Height> tiles;
    tiles.insertPattern(cells);
    tiles.advance(apg::rule2int(rule), 0, generations);
    tiles.extractPattern(cells);
  });
}

// A torus is made of whole tiles, in pairs of rows. So this one is a little smaller than Parlor's, and its time is
// scaled by the number of cells. Only the stepping is timed.
template <int Height> double time_torus(apg::pattern soup, const std::string &rule, uint64_t generations) {
  constexpr int WIDTH = TORUS_SIDE - TORUS_SIDE % TILE_WIDTH;
  constexpr int HEIGHT = TORUS_SIDE - TORUS_SIDE % (2 * Height);
  std::vector<apg::bitworld> cells(1);
  for (const auto &cell : soup.flatlayer(0).getcells()) {
    if (0 <= cell.first && cell.first < WIDTH && 0 <= cell.second && cell.second < HEIGHT) {
      cells[0].setcell(cell.first, cell.second, 1);
    }
  }
  Tiles<Height> torus(WIDTH, HEIGHT);
  torus.insertPattern(cells);
  const double time = milliseconds([&] { torus.advance(apg::rule2int(rule), 0, generations); });
  std::cerr << torus.totalPopulation() << " cells\n";
  return time * TORUS_SIDE * TORUS_SIDE / (WIDTH * HEIGHT);
}

template <int Height> double time_mode(const std::vector<std::string> &arguments) {
  const std::string &mode = arguments.at(0);
  const std::string &rule = arguments.at(1);
  const std::string &input = arguments.at(2);
  const uint64_t count = std::stoull(arguments.at(3));
  apg::lifetree<uint32_t, 1> tree(TREE_MEGABYTES);
  if (mode == "soups") {
    apg::classifier classifier(&tree, rule);
    return milliseconds([&] { search<Height>(classifier, input, count, arguments.at(4)); });
  }
  if (mode == "hashlife") {
    return milliseconds([&] {
      std::ostringstream file;
      apg::pattern(&tree, input).advance(count).write_macrocell(file);
    });
  }
  if (mode == "torus") {
    return time_torus<Height>(apg::pattern(&tree, input), rule, count);
  }
  return time_plane<Height>(apg::pattern(&tree, input), rule, count);
}

} // namespace

int main(int argc, char **argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() < 4 || apg::rule2int(arguments[1]) < 0) {
    std::cerr << "usage: lifelib soups|hashlife|tiles|torus b3s23|b36s23 SEED|FILE COUNT [SYMMETRY]\n";
    return 2;
  }
#ifndef __AVX512F__
  // lifelib chooses some of its instructions as it runs, whatever it was compiled for.
  apg::__best_instruction_set = std::min<uint32_t>(apg::best_instruction_set(), AVX2);
#endif
  std::cout << (arguments[1] == "b3s23" ? time_mode<LIFE_TILE>(arguments) : time_mode<SHORT_TILE>(arguments)) << "\n";
}
