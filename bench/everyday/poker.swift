// Deals poker hands from a shuffled deck, and ranks them with small arrays and dictionaries.
enum Suit: CaseIterable { case clubs, diamonds, hearts, spades }

enum Rank: Int, CaseIterable, Comparable {
  case two = 2, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace
  static func < (a: Rank, b: Rank) -> Bool { a.rawValue < b.rawValue }
}

struct Card: Hashable {
  let rank: Rank
  let suit: Suit
}

enum Category: Comparable, CaseIterable {
  case highCard, pair, twoPairs, threeOfAKind, straight, flush, fullHouse, fourOfAKind, straightFlush
}

struct Score: Comparable {
  let category: Category
  let ranks: [Rank]

  static func < (a: Score, b: Score) -> Bool {
    a.category != b.category ? a.category < b.category : a.ranks.lexicographicallyPrecedes(b.ranks)
  }
}

struct Generator: RandomNumberGenerator {
  var state: UInt64
  mutating func next() -> UInt64 {
    state = state &* 6364136223846793005 &+ 1442695040888963407
    return state ^ state >> 29
  }
}

func score(_ hand: [Card]) -> Score {
  let counts = Dictionary(hand.map { ($0.rank, 1) }, uniquingKeysWith: +)
  let groups = counts.sorted { ($0.value, $0.key) > ($1.value, $1.key) }
  let ranks = groups.map(\.key)
  let isFlush = Set(hand.map(\.suit)).count == 1
  let isStraight = ranks.count == 5 && zip(ranks, ranks.dropFirst()).allSatisfy { $0.rawValue == $1.rawValue + 1 }
  let category: Category =
    switch groups.map(\.value) {
    case [4, 1]: .fourOfAKind
    case [3, 2]: .fullHouse
    case [3, 1, 1]: .threeOfAKind
    case [2, 2, 1]: .twoPairs
    case [2, 1, 1, 1]: .pair
    default: isFlush && isStraight ? .straightFlush : isFlush ? .flush : isStraight ? .straight : .highCard
    }
  return Score(category: category, ranks: ranks)
}

func combinations<T>(_ items: ArraySlice<T>, _ count: Int) -> [[T]] {
  guard count > 0 else { return [[]] }
  guard let first = items.first, items.count >= count else { return [] }
  return combinations(items.dropFirst(), count - 1).map { [first] + $0 } + combinations(items.dropFirst(), count)
}

var generator = Generator(state: 7)
let deck = Suit.allCases.flatMap { suit in Rank.allCases.map { Card(rank: $0, suit: suit) } }
var winners: [Category: Int] = [:], seats = [0, 0, 0, 0]
for _ in 0..<2500 {
  var cards = deck.shuffled(using: &generator)
  let table = Array(cards.prefix(5))
  cards.removeFirst(5)
  let best = seats.indices.map { _ in
    let own = [cards.removeLast(), cards.removeLast()]
    return combinations((own + table)[...], 5).map(score).max()!
  }
  let winner = best.enumerated().max { $0.element < $1.element }!
  winners[winner.element.category, default: 0] += 1
  seats[winner.offset] += 1
}
for category in Category.allCases { print(category, winners[category] ?? 0) }
print(seats)
