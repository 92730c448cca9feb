"""The running program: starting Qt, settings, background work and the crash handler."""
