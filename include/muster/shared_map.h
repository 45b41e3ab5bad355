// A sorted map that is cheap to copy.
#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <string>
#include <tuple>
#include <utility>

#include "absl/container/inlined_vector.h"

namespace muster {

// Values by key that pile up for as long as a campaign lasts, such as its accounts or its things. A
// game is copied for each command, so copies share one balanced (AVL) tree, and a change copies
// only its value and the nodes above it.
template <typename Value>
class SharedMap {
  struct Node;
  using Link = std::shared_ptr<Node>;

 public:
  using Item = std::pair<std::string, Value>;

  // Goes through the items whose keys start with a prefix, in order. It is its own range.
  class Iterator {
   public:
    const Item& operator*() const { return *pending_.back()->item; }
    Iterator& operator++() {
      const Node* done = pending_.back();
      pending_.pop_back();
      Descend(done->right.get());
      return *this;
    }
    bool operator==(std::default_sentinel_t) const { return empty(); }

    bool empty() const { return pending_.empty() || !pending_.back()->key().starts_with(prefix_); }
    Iterator begin() const { return *this; }
    std::default_sentinel_t end() const { return {}; }

   private:
    friend SharedMap;
    Iterator(const Node* root, std::string prefix) : prefix_(std::move(prefix)) { Descend(root); }

    void Descend(const Node* node) {
      while (node != nullptr) {
        const bool is_before = node->key() < prefix_;
        if (!is_before) pending_.push_back(node);
        node = (is_before ? node->right : node->left).get();
      }
    }

    std::string prefix_;
    absl::InlinedVector<const Node*, 16> pending_;
  };

  // What these give lasts until the next change. `Find` gives null if there is none.
  const Value* Find(const std::string& key) const {
    for (const Node* node = root_.get(); node != nullptr;) {
      const int order = key.compare(node->key());
      if (order == 0) return &node->item->second;
      node = (order < 0 ? node->left : node->right).get();
    }
    return nullptr;
  }
  Iterator WithPrefix(std::string prefix) const { return {root_.get(), std::move(prefix)}; }
  Iterator begin() const { return WithPrefix(""); }
  std::default_sentinel_t end() const { return {}; }

  // The key's value, or else the default.
  Value Get(const std::string& key) const {
    const Value* value = Find(key);
    return value == nullptr ? Value() : *value;
  }
  bool contains(const std::string& key) const { return Find(key) != nullptr; }
  bool empty() const { return root_ == nullptr; }

  // Calls `change` on the key's value, which starts as the default.
  template <typename Change>
  void Update(const std::string& key, const Change& change) {
    change(Insert(root_, key));
  }
  void Set(const std::string& key, Value value) { Insert(root_, key) = std::move(value); }

  void Erase(const std::string& key) {
    if (contains(key)) Remove(root_, key);
  }

  bool operator==(const SharedMap& other) const {
    if (root_ == other.root_) return true;
    Iterator theirs = other.begin();
    for (const Item& item : *this) {
      if (theirs.empty() || (&item != &*theirs && item != *theirs)) return false;
      ++theirs;
    }
    return theirs.empty();
  }

  static auto Members(auto& self) { return std::tie(self.root_); }

 private:
  struct Node {
    const std::string& key() const { return item->first; }

    std::shared_ptr<Item> item;
    Link left;
    Link right;
    int height = 1;
  };
  using Side = Link Node::*;

  // Taking and dropping a copy orders this after every other holder's last use.
  template <typename T>
  static T& Unshared(std::shared_ptr<T>& held) {
    if (std::shared_ptr(held).use_count() > 2) held = std::make_shared<T>(*held);
    return *held;
  }

  static int Height(const Link& link) { return link == nullptr ? 0 : link->height; }
  static void Measure(Node& node) {
    node.height = 1 + std::max(Height(node.left), Height(node.right));
  }

  // Lifts the child on the side `up` into the place of `top`.
  static void Rotate(Link& top, Side up, Side down) {
    Link child = std::move(Unshared(top).*up);
    (*top).*up = std::move(Unshared(child).*down);
    Measure(*top);
    (*child).*down = std::move(top);
    Measure(*child);
    top = std::move(child);
  }

  // `top` is not shared, and its sides differ in height by two at most.
  static void Balance(Link& top) {
    const int lean = Height(top->left) - Height(top->right);
    if (lean > -2 && lean < 2) return Measure(*top);
    const Side high = lean > 0 ? &Node::left : &Node::right;
    const Side low = lean > 0 ? &Node::right : &Node::left;
    Link& child = (*top).*high;
    if (Height((*child).*low) > Height((*child).*high)) Rotate(child, low, high);
    Rotate(top, high, low);
  }

  static Value& Insert(Link& top, const std::string& key) {
    if (top == nullptr) {
      top = std::make_shared<Node>(Node{.item = std::make_shared<Item>(key, Value())});
      return top->item->second;
    }
    Node& node = Unshared(top);
    const int order = key.compare(node.key());
    if (order == 0) return Unshared(node.item).second;
    Value& value = Insert(order < 0 ? node.left : node.right, key);
    Balance(top);
    return value;
  }

  // The key is there.
  static void Remove(Link& top, const std::string& key) {
    Node& node = Unshared(top);
    if (const int order = key.compare(node.key()); order != 0) {
      Remove(order < 0 ? node.left : node.right, key);
    } else if (node.left == nullptr || node.right == nullptr) {
      top = Link(node.left == nullptr ? node.right : node.left);
      return;
    } else {
      const Node* next = node.right.get();
      while (next->left != nullptr) next = next->left.get();
      node.item = next->item;
      Remove(node.right, node.key());
    }
    Balance(top);
  }

  Link root_;
};

}  // namespace muster
