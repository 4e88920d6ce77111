// The name that the C library has underneath `Glibc`, which some packages import.
@_exported import Glibc
