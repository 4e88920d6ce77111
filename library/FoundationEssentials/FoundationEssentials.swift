// The part of Foundation that needs no locale data. Here the rest costs nothing more, so this is all of it.
@_exported import Foundation
