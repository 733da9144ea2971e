"""Reads and writes Open Hand History, the JSON format of hh-specs.handhistory.org."""
