"""Measures speed and memory as ratios within one run, and tries the site under faults."""
