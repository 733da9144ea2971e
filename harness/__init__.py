"""Holds what tests and benchmarks share: real servers, bots, made-up histories and faults."""
