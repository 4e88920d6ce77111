// The message loop of sends.swift, for GNU libobjc.
#include <objc/runtime.h>
#include <stdio.h>
#include <time.h>

__attribute__((objc_root_class))
@interface Shape {
  Class isa;
}
- (long)sent:(long)value;
@end
@implementation Shape
- (long)sent:(long)value { return value + 1; }
@end

@interface Square : Shape
@end
@implementation Square
- (long)sent:(long)value { return value + 2; }
@end

enum { rounds = 20000, count = 256 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(void) {
  Shape* shapes[count];
  for (int i = 0; i < count; ++i) shapes[i] = class_createInstance(objc_getClass(i % 2 ? "Square" : "Shape"), 0);
  double best = 1e9;
  long total = 0;
  for (int trial = 0; trial < 5; ++trial) {
    double start = now();
    for (int round = 0; round < rounds; ++round)
      for (int i = 0; i < count; ++i) total = [shapes[i] sent:total];
    double taken = now() - start;
    if (taken < best) best = taken;
  }
  printf("message, GNU libobjc %.2f\n", best * 1e9 / rounds / count);
  return total != 5L * rounds * count * 3 / 2;
}
