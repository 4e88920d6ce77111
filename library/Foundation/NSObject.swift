// NSObject, and the message runtime that it rests on.
@_exported import ObjectiveC
