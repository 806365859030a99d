// Times one training, read from standard input as native.mjs writes it, and prints the milliseconds.
#include <algorithm>
#include <chrono>
#include <exception>
#include <iostream>
#include <map>
#include <string>

#include "svm/svm.h"

namespace {

/// As in timing.mjs.
struct Policy {
  double least = 0;
  int runs = 0;
  double most = 0;
};

svm::Options readOptions(std::istream& in) {
  const std::map<std::string, svm::Type> types{{"C-classification", svm::Type::CClassification},
                                               {"nu-classification", svm::Type::NuClassification},
                                               {"one-classification", svm::Type::OneClassification},
                                               {"eps-regression", svm::Type::EpsRegression},
                                               {"nu-regression", svm::Type::NuRegression}};
  const std::map<std::string, svm::KernelType> kernels{{"radial", svm::KernelType::Radial},
                                                       {"linear", svm::KernelType::Linear},
                                                       {"polynomial", svm::KernelType::Polynomial},
                                                       {"sigmoid", svm::KernelType::Sigmoid}};
  svm::Options options;
  std::string type;
  std::string kernel;
  in >> type >> kernel >> options.gamma.emplace() >> options.degree >> options.coef0 >> options.cost >>
      options.nu >> options.probability;
  options.type = types.at(type);
  options.kernel = kernels.at(kernel);
  options.scale = false;
  return options;
}

svm::Matrix readMatrix(std::istream& in) {
  svm::Index rows = 0;
  svm::Index columns = 0;
  in >> rows >> columns;
  svm::Matrix values(rows, columns);
  for (double& value : values.reshaped<Eigen::RowMajor>()) {
    in >> value;
  }
  return values;
}

double fastestRun(const Policy& policy, const auto& work) {
  double fastest = svm::kInfinity;
  double spent = 0;
  for (int runs = 0; spent < policy.least || (runs < policy.runs && spent < policy.most); ++runs) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    spent += elapsed.count();
    fastest = std::min(fastest, elapsed.count());
  }
  return fastest;
}

}  // namespace

int main() try {
  std::cin.exceptions(std::ios::failbit);
  Policy policy;
  std::cin >> policy.least >> policy.runs >> policy.most;
  const svm::Options options = readOptions(std::cin);
  const svm::Matrix x = readMatrix(std::cin);
  const svm::Array y = readMatrix(std::cin).reshaped();
  std::cout << fastestRun(policy, [&] { svm::train(x, y, options); }) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
