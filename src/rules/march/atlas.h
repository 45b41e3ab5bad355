// The map that the settings draw: terrain, roads, streams and rivers. It never changes in play.
#pragma once

#include <string>
#include <vector>

#include "muster/march/v1/settings.pb.h"
#include "rules/kit/map/hexes.h"

namespace muster::rules::march {

namespace pb = ::muster::march::v1;

// One side of a hex, seen from inside it.
struct Edge {
  int to = 0;  // The hex beyond, by its number in the atlas.
  bool road = false;
  pb::Water water = pb::WATER_UNSPECIFIED;
  bool bridge = false;
};

struct Ground {
  std::string id;
  std::string name;  // Most have none.
  const pb::Terrain* terrain = nullptr;
  std::vector<Edge> edges;
};

class Atlas {
 public:
  // `rules` must outlive it. Whatever in them is not on the map is left out.
  explicit Atlas(const pb::Settings& rules);

  const HexMap& map() const { return map_; }
  const std::vector<Ground>& hexes() const { return hexes_; }

  // These take the ids of hexes that are on the map.
  int NumberOf(const std::string& hex) const;
  const Ground& operator[](const std::string& hex) const { return hexes_.at(NumberOf(hex)); }
  // Null unless they are neighbours.
  const Edge* Between(int from, int to) const;
  const Edge* Between(const std::string& from, const std::string& to) const;

 private:
  void AddSide(const pb::HexSide& side, const std::string& from, const std::string& to);

  int rows_;
  HexMap map_;
  std::vector<Ground> hexes_;
};

}  // namespace muster::rules::march
