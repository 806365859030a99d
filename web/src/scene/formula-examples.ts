export interface Example {
  name: string;
  formulas: readonly string[];
}

const example = (name: string, ...formulas: string[]): Example => ({ name, formulas });

/** Each name says where the formula is no kernel, and the tests hold it to that with `mercer`. */
export const KERNEL_EXAMPLES = [
  example("Laplacian", "exp(-gamma * sum(abs(u - v)))"),
  example("Rational quadratic", "(1 + gamma * sum((u - v)^2))^-2"),
  example("Periodic", "prod(exp(-gamma * sin(pi * (u - v))^2))"),
  example("A sum: linear + Gaussian", "sum(u * v) + exp(-gamma * sum((u - v)^2))"),
  example("A product: linear × Gaussian", "(1 + sum(u * v)) * exp(-gamma * sum((u - v)^2))"),
  example("Histogram intersection, for data ≥ 0", "sum(min(u, v))"),
  example("Not a kernel: the distance", "sqrt(sum((u - v)^2))"),
  example("Not a kernel: a flat-topped bump", "exp(-gamma * sum((u - v)^2)^2)"),
];

/** For two predictors. */
export const TRANSFORM_EXAMPLES = [
  example("Squares", "x1^2", "x2^2"),
  example("Lift by the distance", "x1", "x2", "x1^2 + x2^2"),
  example("Lift by the product", "x1", "x2", "x1 * x2"),
  example("Second order", "x1^2", "sqrt(2) * x1 * x2", "x2^2"),
];
