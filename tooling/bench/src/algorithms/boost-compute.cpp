// Times Boost.Compute on the cases of cases.ts, and prints a line of JSON for each.
// The arguments are a regular expression for the names of the cases, and then the lengths.
#define CL_TARGET_OPENCL_VERSION 120
#include <algorithm>
#include <boost/compute/algorithm.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/lambda.hpp>
#include <boost/compute/random/normal_distribution.hpp>
#include <boost/compute/random/uniform_real_distribution.hpp>
#include <boost/compute/random/default_random_engine.hpp>
#include <chrono>
#include <cstdio>
#include <functional>
#include <numeric>
#include <random>
#include <regex>

namespace compute = boost::compute;
using Action = std::function<void()>;

std::regex name_filter;

// The same sampling as in measure.ts.
void measure(const char *name, size_t length, Action run, Action prepare = [] {}) {
  if (!std::regex_search(name, name_filter)) return;
  auto &queue = compute::system::default_queue();
  auto time_run = [&] {
    prepare();
    queue.finish();
    auto start = std::chrono::steady_clock::now();
    run();
    queue.finish();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  };
  try {
    time_run();
    std::vector<double> times;
    for (double total = 0; times.size() < 200 && total < 200; total += times.back()) times.push_back(time_run());
    std::sort(times.begin(), times.end());
    std::printf("{\"library\":\"Boost.Compute\",\"name\":\"%s\",\"length\":%zu,\"milliseconds\":%g}\n", name, length,
                times[(times.size() - 1) / 2]);
    std::fflush(stdout);
  } catch (const std::exception &error) {
    std::fprintf(stderr, "Boost.Compute failed %s: %s\n", name, error.what());
  }
}

void measure_cases(size_t length) {
  using compute::lambda::_1;
  using compute::lambda::_2;
  std::mt19937 generator(1);
  std::vector<float> host_floats(length);
  std::vector<unsigned> host_keys(length), host_indices(length);
  for (auto &value : host_floats) value = (generator() >> 8) * 0x1p-24f;
  for (auto &key : host_keys) key = generator();
  std::iota(host_indices.begin(), host_indices.end(), 0);
  std::shuffle(host_indices.begin(), host_indices.end(), generator);
  compute::vector<float> x(host_floats), y(host_floats), output(length);
  compute::vector<unsigned> unsorted(host_keys), keys(length), indices(host_indices);
  auto &queue = compute::system::default_queue();
  compute::default_random_engine engine(queue);
  Action restore_keys = [&] { compute::copy(unsorted.begin(), unsorted.end(), keys.begin()); };
  float sum;

  measure("reduce", length, [&] { compute::reduce(x.begin(), x.end(), &sum); });
  measure("argmin", length, [&] { compute::min_element(x.begin(), x.end()); });
  measure("scan", length, [&] { compute::inclusive_scan(x.begin(), x.end(), output.begin()); });
  measure("sort", length, [&] { compute::sort(keys.begin(), keys.end()); }, restore_keys);
  measure("sort with values", length, [&] { compute::sort_by_key(keys.begin(), keys.end(), output.begin()); }, restore_keys);
  measure("filter", length, [&] { compute::copy_if(x.begin(), x.end(), output.begin(), _1 < 0.5f); });
  measure("gather", length, [&] { compute::gather(indices.begin(), indices.end(), x.begin(), output.begin()); });
  measure("scatter", length, [&] { compute::scatter(x.begin(), x.end(), indices.begin(), output.begin()); });
  measure("map", length, [&] { compute::transform(x.begin(), x.end(), y.begin(), y.begin(), _2 + 2.0f * _1); });
  compute::uniform_real_distribution<float> uniform;
  measure("uniform", length, [&] { uniform.generate(output.begin(), output.end(), engine, queue); });
  compute::normal_distribution<float> normal;
  measure("normal", length, [&] { normal.generate(output.begin(), output.end(), engine, queue); });
}

int main(int argument_count, char **arguments) {
  name_filter = arguments[1];
  for (int index = 2; index < argument_count; index++) measure_cases(std::stoul(arguments[index]));
}
