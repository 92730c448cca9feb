"""The program's version. docs/upgrading.md says what its three numbers mean."""

VERSION = "2.0.0"
