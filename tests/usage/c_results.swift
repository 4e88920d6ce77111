// RUN: %apus -typecheck -verify %s
import Glibc

func dropsResults() {
  sin(1.0)
  strlen("a")
  fputs("a", stdout)
}
