import Glibc

func depth(_ n: Int) -> Int { n < 0 ? 0 : depth(n + 1) ^ depth(n + 2) &* 3 }
func onThread(_ body: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer?) {
  var thread = pthread_t()
  pthread_create(&thread, nil, body, nil)
  pthread_join(thread, nil)
}

onThread { _ in print("before"); return nil }
onThread { _ in print(depth(0)); return nil }
