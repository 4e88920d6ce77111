public struct PersonNameComponents: Hashable, Codable {
  public var namePrefix: String?, givenName: String?, middleName: String?, familyName: String?, nameSuffix: String?, nickname: String?

  public init() {}
}
