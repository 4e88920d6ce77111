/// A zone's offsets through history, from a TZif file (RFC 8536).
final class ZoneRules {
  struct Period {
    var offset: Int
    var isDaylight = false
    var abbreviation = ""
  }

  /// A yearly change, on the given weekday (Sunday is 0) of a month. Week 5 is the last.
  struct Change {
    var month: Int, week: Int, weekday: Int, time: Int

    func localTime(in year: Int) -> Int {
      let first = CivilDay(year: year, month: month, day: 1).number(), next = CivilDay(year: year, month: month + 1, day: 1).number()
      let day = first + floorModulo(weekday + 1 - Foundation.weekday(ofDay: first), 7) + 7 * (week - 1)
      return (day < next ? day : day - 7) * secondsPerDay + time
    }
  }

  var starts: [Int] = []
  /// The period before the first start, and then each start's.
  var periods: [Period]
  /// What holds after the last start.
  var yearly: (standard: Period, daylight: Period, start: Change, end: Change)?

  init(offset: Int) { periods = [Period(offset: offset)] }

  init?(file: [UInt8]) {
    var position = 0
    func integer(_ size: Int) -> Int {
      defer { position += size }
      let value = file.dropFirst(position).prefix(size).reduce(0) { $0 &<< 8 | Int($1) }
      return size == 4 ? Int(Int32(truncatingIfNeeded: value)) : value
    }
    // The data comes twice, first with 32-bit times.
    var counts: [Int] = [], end = 0
    for timeSize in [4, 8] {
      guard file.dropFirst(end).starts(with: "TZif".utf8) else { return nil }
      position = end + 20
      counts = (0..<6).map { _ in integer(4) }
      end = position + zip(counts, [1, 1, timeSize + 4, timeSize + 1, 6, 1]).reduce(0) { $0 + $1.0 * $1.1 }
      guard counts.allSatisfy({ $0 >= 0 }), counts[4] > 0, end <= file.count else { return nil }
    }
    let starts = (0..<counts[3]).map { _ in integer(8) }, choices = starts.map { _ in integer(1) }, names = position + 6 * counts[4]
    let kinds = (0..<counts[4]).map { _ in
      Period(offset: integer(4), isDaylight: integer(1) != 0, abbreviation: String(decoding: file.dropFirst(names + integer(1)).prefix { $0 != 0 }, as: UTF8.self))
    }
    guard choices.allSatisfy({ $0 < kinds.count }) else { return nil }
    self.starts = starts
    periods = [kinds[0]] + choices.map { kinds[$0] }
    readYearlyRule(String(decoding: file.dropFirst(end + 1), as: UTF8.self))
  }

  /// Such as `CET-1CEST,M3.5.0,M10.5.0/3`, whose offsets count westwards.
  func readYearlyRule(_ text: String) {
    var cursor = TextCursor(text)
    func name() -> String {
      guard cursor.skip("<") else { return cursor.take { ($0 | 0x20) &- 0x61 < 26 } }
      defer { _ = cursor.skip(">") }
      return cursor.take { $0 != UInt8(ascii: ">") }
    }
    func change() -> Change? {
      guard cursor.skip(",M"), let month = cursor.number(), cursor.skip("."), let week = cursor.number(), cursor.skip("."), let day = cursor.number()
      else { return nil }
      return Change(month: month, week: week, weekday: day, time: (cursor.skip("/") ? cursor.signedTime(maximumHourDigits: 3) : nil) ?? 7200)
    }
    let standardName = name(), standard = -(cursor.signedTime() ?? 0), daylightName = name(), daylight = cursor.signedTime().map { -$0 } ?? standard + 3600
    guard let start = change(), let end = change() else { return }
    yearly = (Period(offset: standard, abbreviation: standardName), Period(offset: daylight, isDaylight: true, abbreviation: daylightName), start, end)
  }

  /// The yearly rule's changes in the years around `time`, in order.
  func yearlyChanges(around time: Int) -> [(start: Int, period: Period)] {
    guard let yearly else { return [] }
    let year = CivilDay(number: floorDivide(time, secondsPerDay)).year
    var changes: [(start: Int, period: Period)] = []
    for each in year - 1...year + 1 {
      let forward = (yearly.start.localTime(in: each) - yearly.standard.offset, yearly.daylight)
      let back = (yearly.end.localTime(in: each) - yearly.daylight.offset, yearly.standard)
      changes.append(forward.0 < back.0 ? forward : back)
      changes.append(forward.0 < back.0 ? back : forward)
    }
    return changes
  }

  func countOfStarts(through time: Int) -> Int { starts.partitionPoint { $0 > time } }

  func period(at time: Int) -> Period {
    let count = countOfStarts(through: time)
    return (count == starts.count ? yearlyChanges(around: time).last { $0.start <= time }?.period : nil) ?? periods[count]
  }

  func nextChange(after time: Int) -> Int? {
    starts.dropFirst(countOfStarts(through: time)).first ?? yearlyChanges(around: time).first { $0.start > time }?.start
  }

  /// The moment at which clocks show `local`. That is the first if they show it twice, and if they skip it, it is read
  /// by the clock as it was before.
  func time(showing local: Int) -> Int {
    let before = period(at: local - secondsPerDay).offset, after = period(at: local + secondsPerDay).offset
    return local - (period(at: local - before).offset != before && period(at: local - after).offset == after ? after : before)
  }
}

extension Array {
  /// The first index whose element is past the point, by binary search.
  func partitionPoint(_ isPast: (Element) -> Bool) -> Int {
    var low = 0, high = count
    while low < high {
      let middle = (low + high) / 2
      if isPast(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}
