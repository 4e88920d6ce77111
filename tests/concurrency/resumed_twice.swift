print("before")
await withCheckedContinuation { (continuation: CheckedContinuation<Void, Never>) in
  continuation.resume()
  continuation.resume()
}
