// Drives lifelib as a peer, and prints the milliseconds that the work took.
//
//   lifelib soups SEED COUNT           takes the census of Catagolue's soups
//   lifelib hashlife FILE GENERATIONS  runs a macrocell file on its HashLife
//   lifelib tiles FILE GENERATIONS     runs it on its tiles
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

#ifdef __AVX512F__
constexpr int TILE_HEIGHT = 44;
#else
constexpr int TILE_HEIGHT = 28;
#endif
using Tiles = apg::upattern<apg::VTile<TILE_HEIGHT>, 28, TILE_HEIGHT>;
using Counts = std::map<std::string, int64_t>;

constexpr int LIFE = 0;
constexpr int TREE_MEGABYTES = 1000;

// Gliders are taken out as they leave in any of the four directions.
constexpr int ALL_DIRECTIONS = 15;

// The population is compared at a multiple of the common periods, and must be the same so many times in a row.
constexpr int STRIDE = 12;
constexpr int STEADY_STRIDES = 15;
constexpr int MOST_STRIDES = 3000;

// Returns whether the population came to repeat.
bool run_until_steady(Tiles &tiles) {
  int population = -1;
  int steady_strides = 0;
  for (int stride = 0; stride < MOST_STRIDES; stride++) {
    tiles.advance(LIFE, 0, STRIDE);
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
bool count_objects(Tiles &tiles, apg::classifier &classifier, int envelope_generations, Counts &totals) {
  tiles.clearHistory();
  tiles.decache();
  tiles.advance(LIFE, 1, envelope_generations);
  apg::incubator<56, 2 * TILE_HEIGHT> incubator;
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

void search(apg::classifier &classifier, const std::string &seed, uint64_t soups) {
  Counts totals;
  for (uint64_t number = 0; number < soups; number++) {
    Tiles tiles;
    tiles.extremal_mask = ALL_DIRECTIONS;
    auto soup = apg::hashsoup(seed + std::to_string(number), "C1");
    tiles.insertPattern(soup);
    for (const int envelope_generations : {6, 60, 600}) {
      if (!run_until_steady(tiles) || count_objects(tiles, classifier, envelope_generations, totals)) {
        break;
      }
    }
  }
  std::cerr << totals["xs4_33"] << " blocks\n";
}

template <typename Work> void print_milliseconds(Work work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  std::cout << std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count() << "\n";
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 4) {
    std::cerr << "usage: lifelib soups|hashlife|tiles SEED|FILE COUNT\n";
    return 2;
  }
  const std::string mode = argv[1];
  const std::string input = argv[2];
  const uint64_t count = std::stoull(argv[3]);
  apg::lifetree<uint32_t, 1> tree(TREE_MEGABYTES);
  if (mode == "soups") {
    apg::classifier classifier(&tree, "b3s23");
    print_milliseconds([&] { search(classifier, input, count); });
  } else if (mode == "hashlife") {
    print_milliseconds([&] {
      std::ostringstream file;
      apg::pattern(&tree, input).advance(count).write_macrocell(file);
    });
  } else {
    std::vector<apg::bitworld> cells{apg::pattern(&tree, input).flatlayer(0)};
    print_milliseconds([&] {
      Tiles tiles;
      tiles.insertPattern(cells);
      tiles.advance(LIFE, 0, count);
      tiles.extractPattern(cells);
    });
  }
}
