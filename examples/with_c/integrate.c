double curve(double x); /* In main.swift. */

double integrate(double from, double to, int steps) {
  double width = (to - from) / steps, sum = 0;
  for (int step = 0; step < steps; ++step) sum += curve(from + (step + 0.5) * width);
  return sum * width;
}
